//! Tests of the cards crate against independent oracles and known counts.

mod model;
mod parse;
mod rows;
mod stored;
mod symmetry;
