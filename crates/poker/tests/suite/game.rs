//! Games that are selected at run time.

mod batch;
mod properties;
mod strength;
mod variant;
