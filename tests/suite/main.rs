//! Tests that span crates.

mod colored;
mod hard_input;
