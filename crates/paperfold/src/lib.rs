#![doc = include_str!("../README.md")]
#![cfg_attr(not(feature = "std"), no_std)]

#[cfg(feature = "serde")]
extern crate alloc;

mod crease;
mod creases;
mod curve;
mod error;
mod folds;
mod geometry;
mod pattern;
#[cfg(feature = "pictures")]
pub mod picture;

pub use crease::Crease;
pub use creases::Creases;
pub use curve::{Curve, Vertex, path::Path};
pub use error::Error;
pub use folds::Folds;
pub use geometry::{Bounds, Heading, Point};
pub use pattern::Pattern;
