//! Compact storage for weighted sets of hands.
//!
//! There are 20 million six-card hands, but only 18,395 multisets of six ranks. A set is therefore
//! stored as a sorted list of rank groups. Each group has either all suit assignments at one
//! weight, as for `AA`, or an explicit list. Lists are interned: `xxyy` selects the same suit
//! assignments for `AKQJ` as for `9753`, so that list is computed and stored once.

mod builder;
mod hand_set;
mod rank_key;

pub(super) use builder::HandSetBuilder;
pub use hand_set::WeightedSuits;
pub(super) use hand_set::{HandSet, RankGroup, SuitWeights};
pub use rank_key::RankMultiset;
pub(super) use rank_key::{MAX_CARDS, RankKey};
