//! The exact algorithms. Each has a constructor that returns `None` for a spot that it does not
//! support, and implements [`ExactSolver`](solver::ExactSolver).

pub(crate) mod cliques;
pub(crate) mod enumeration;
pub(crate) mod matchups;
pub(crate) mod per_card;
mod precision;
pub(crate) mod prepared_board;
pub(crate) mod solver;
pub(crate) mod sweep;
