//! The hand rankings of the supported games. Each is a type parameter of
//! [`HandOf`](crate::HandOf) and [`ValueOf`](crate::ValueOf).

mod badugi;
pub(crate) mod category;
mod deuce_to_seven;
mod eight_or_better;
mod high;
pub(crate) mod low_masks;
pub(crate) mod ranking;
mod razz;
pub(crate) mod rules;
pub(crate) mod shape;
mod short_deck;

pub use badugi::Badugi;
pub use deuce_to_seven::DeuceToSeven;
pub use eight_or_better::EightOrBetter;
pub use high::High;
pub use ranking::Ranking;
pub use razz::Razz;
pub use short_deck::{ShortDeck, ShortDeckTripsHigh};
