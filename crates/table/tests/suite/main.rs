//! Tests of the table crate, one module for each source module.

mod header;
mod lines;
mod reader;
mod support;
