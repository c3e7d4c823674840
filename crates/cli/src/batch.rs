//! `--input`: reads a file row by row, and prints one result line for each row.
//!
//! `hands` and `seats` read the two table layouts. Each passes its rows to the `RowHandler` of a
//! command, and `sink` prints the results and diagnostics in input order.

pub mod args;
pub mod colored;
pub mod equity;
mod handler;
pub mod hands;
mod hints;
pub mod holding_json;
mod lines;
pub mod rank;
pub mod seats;
pub mod showdown;
mod sink;
mod streams;
