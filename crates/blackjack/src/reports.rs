//! The exact queries of a [`Table`](crate::Table), and their results.

pub(crate) mod advice;
pub(crate) mod dealer;
pub(crate) mod edge;
pub(crate) mod mistakes;
pub(crate) mod outcomes;
pub(crate) mod removal;
