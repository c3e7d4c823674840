//! Tests of the file readers.

mod headers;
mod reader;
mod seats;
mod titles;
