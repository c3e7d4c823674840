//! Cards, sets of cards and the two decks.

pub(crate) mod card;
pub(crate) mod colored;
pub(crate) mod counts;
mod dealing;
pub(crate) mod deck;
pub(crate) mod notation;
pub(crate) mod rank_set;
#[cfg(feature = "serde")]
mod serialization;
pub(crate) mod set;
pub(crate) mod standard;
pub(crate) mod subsets;
