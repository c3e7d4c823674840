//! Tests of the support crate, one module for each source module.

mod excerpt;
mod parallel;
mod progress;
