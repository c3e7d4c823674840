#![doc = include_str!("../README.md")]
#![cfg_attr(not(any(feature = "std", test)), no_std)]

extern crate alloc;

pub mod board;
mod combo;
mod description;
mod error;
mod evaluator;
mod game;
mod hit;
#[cfg(feature = "std")]
pub mod icm;
pub mod rankings;
#[doc(hidden)]
pub mod raw;
#[cfg(feature = "serde")]
mod serialization;
mod showdown;
mod tables;

pub use cardfold_cards as cards;

pub use combo::Combo;
pub use description::{Explanation, Reason};
pub use error::HandError;
pub use evaluator::omaha;
pub use evaluator::{Batch, BatchError, Class, Hand, HandOf, PartialHand};
pub use evaluator::{Value, ValueOf, ValueOutOfRange};
pub use game::{Deal, DealtCards, Description, Game, GameBatch, Holding, Name, Play};
pub use game::{Scale, Strength, UnknownGame, Variant};
pub use hit::{ComboHits, FlopCounts, FlopHitCounter, Hit, HitClassifier, UnknownHit};
pub use rankings::{category::Category, shape::Shape};
#[cfg(feature = "money")]
pub use showdown::money;
pub use showdown::{Award, Pot, Rerun, SeatResult, Settlement, Share};
pub use showdown::{CashTerms, Seat, SeatHand, Showdown, ShowdownError};
pub use showdown::{Contribution, Pots, Rake, RakeRate, RakeRateOutOfRange, UnpaidPot};
pub use showdown::{Seats, ShowdownBatch, Winners};
