//! Bindings for `cardfold-poker`.

pub mod batch;
pub mod board;
pub mod combos;
pub mod hands;
pub mod icm;
pub mod river;
pub mod showdown;
