//! SIMD evaluation of many high hands.

mod driver;
mod kernel;
pub(crate) mod simd_levels;
mod transpose;

pub use driver::{Batch, BatchError};
pub(crate) use driver::{evaluate_high_hands, require_same_length};
