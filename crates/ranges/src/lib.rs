#![doc = include_str!("../README.md")]

mod algebra;
mod any_range;
mod combo;
mod error;
mod hand_order;
mod hits;
mod limits;
mod note;
mod pattern;
#[cfg(feature = "serde")]
mod serialization;
mod syntax;
mod weighted_hand;

pub use cardfold_poker as poker;
pub use cardfold_poker::cards;

pub use any_range::{AnyRange, AnySummary};
pub use combo::{HandClass, Range, RangeSummary};
pub use error::{RangeError, RangeErrorKind};
pub use hits::{HitClass, HitShare, RangeHits};
pub use note::RangeNote;
pub use pattern::{PatternRange, PatternSummary, Slice};
pub use weighted_hand::WeightedHand;

/// Storage types and parsers for `cardfold-equity` and the CLI. This is not part of the public API.
#[doc(hidden)]
pub mod raw {
    pub use crate::hits::WithHits;
    pub use crate::pattern::{RankMultiset, WeightedSuits, detect_hand_size, parse_exact_cards};
    pub use crate::weighted_hand::RangeStats;
}
