//! Ranges of two-card combos, for Hold'em and short deck.

mod algebra;
mod class;
mod combo_set;
mod notation;
mod print;
mod range;
mod summary;

pub use class::HandClass;
pub use range::Range;
pub use summary::RangeSummary;
