//! The text form of each result. Cells are separated by tabs, which `output` aligns into columns.

pub mod blackjack;
pub mod colored;
pub mod paperfold;
pub mod poker;
pub mod text;
