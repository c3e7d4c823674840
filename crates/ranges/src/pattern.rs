//! Ranges of larger hands, for Omaha, stud and draw games.
//!
//! `notation` parses text into terms, `evaluation` computes the hands that match them, and
//! `storage` holds those hands compactly.

mod algebra;
mod evaluation;
mod notation;
mod parse;
mod print;
mod range;
mod source_text;
mod storage;
mod summary;

pub use notation::{detect_hand_size, parse_exact_cards};
pub use range::PatternRange;
pub use storage::{RankMultiset, WeightedSuits};
pub use summary::{PatternSummary, Slice};
