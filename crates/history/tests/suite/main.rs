//! The tests of `cardfold-history`.
#![expect(clippy::doc_markdown, reason = "the names of poker sites are not identifiers")]

mod all_in;
mod generator;
mod ggpoker;
mod phh;
mod pokerstars;
mod properties;
mod reader;
mod sources;
mod summary;
mod support;
