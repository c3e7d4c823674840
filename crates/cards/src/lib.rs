#![doc = include_str!("../README.md")]
#![cfg_attr(not(feature = "std"), no_std)]

extern crate alloc;

mod model;
mod parse;
#[cfg(feature = "files")]
pub mod rows;
pub mod symmetry;

pub use cardfold_support::Excerpt;
pub use model::card::CardOf;
pub use model::colored::{Color, Colored, ColoredCard, ColoredSet, Number};
pub use model::counts::{RankCounts, held_at_least};
pub use model::deck::Deck;
pub use model::rank_set::RankSet;
pub use model::set::{Cards, SetOf};
pub use model::standard::{Card, CardSet, Rank, Standard, Suit};
pub use model::subsets::{Subsets, binomial};
pub use parse::error::{ParseError, ParseErrorKind};
pub use parse::shoe::{ShoeCard, parse_ranks, parse_shoe_cards};
