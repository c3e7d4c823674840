//! Tests against the independent oracles and published counts. The modules mirror those of `src`.
#![allow(clippy::float_cmp, reason = "the exact comparisons are of sums without rounding")]

mod board;
mod combo;
mod description;
mod evaluator;
mod game;
mod hits;
mod icm;
mod rankings;
mod serialization;
mod showdown;
