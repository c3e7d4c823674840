#![doc = include_str!("../README.md")]
#![cfg_attr(not(feature = "std"), no_std)]

extern crate alloc;

mod hand;
mod lookup;
mod odds;
mod rule;
mod score;

pub use cardfold_cards as cards;

pub use hand::{Hand, HandError};
pub use odds::{Odds, RuleOdds, ScoreOdds};
pub use rule::Rule;
pub use score::{Explanation, Score};
