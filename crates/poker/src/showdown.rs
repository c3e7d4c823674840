//! Showdowns: side pots, rake, winners and payouts.
//!
//! Settling has three steps: `validation` checks and evaluates the cards, `pots` builds and rakes
//! the pots from the bets alone, and `award` splits each pot among its winners.

mod award;
mod batch;
#[cfg(feature = "serde")]
mod deserialize;
mod error;
#[cfg(feature = "money")]
pub mod money;
mod pots;
mod rake;
mod seat;
mod settle;
mod settlement;
mod validation;
pub(crate) mod winners;

pub use batch::ShowdownBatch;
pub use error::ShowdownError;
pub use pots::{Contribution, Pots, UnpaidPot};
pub use rake::{Rake, RakeRate, RakeRateOutOfRange};
pub use seat::{Seat, SeatHand};
pub use settle::{CashTerms, Showdown};
pub use settlement::{Award, Pot, Rerun, SeatResult, Settlement, Share};
pub use winners::{Seats, Winners};
