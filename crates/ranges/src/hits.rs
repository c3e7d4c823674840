//! The hit classes of a range's hands, on one board or over all flops.

mod board;
mod combos;
mod flops;
mod patterns;
mod results;
mod selector;

pub use results::{HitClass, HitShare, RangeHits};
pub use selector::WithHits;
