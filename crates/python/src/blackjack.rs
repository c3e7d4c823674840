//! The bindings of `cardfold.blackjack`.

mod arguments;
pub mod chart;
pub mod queries;
pub mod simulation;
pub mod table;

const MODULE_NAME: &str = "cardfold.blackjack";
