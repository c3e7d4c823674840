//! The text of the blackjack results.

pub mod chart;
pub mod edge;
pub mod footer;
pub mod hand;
pub mod indices;
pub mod simulation;
