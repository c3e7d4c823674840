//! Hand evaluation for a ranking that is known at compile time: scalar, incremental, SIMD and Omaha.

pub(crate) mod batch;
mod class;
mod hand;
pub mod omaha;
mod partial;
mod value;

pub use batch::{Batch, BatchError};
pub use class::Class;
pub use hand::{Hand, HandOf};
pub use partial::PartialHand;
pub use value::{Value, ValueOf, ValueOutOfRange};
