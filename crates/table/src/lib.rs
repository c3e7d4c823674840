#![doc = include_str!("../README.md")]
#![cfg_attr(not(feature = "std"), no_std)]

pub use cardfold_support::Excerpt;

#[cfg(feature = "std")]
mod error;
#[cfg(feature = "std")]
mod header;
#[cfg(feature = "std")]
mod lines;
#[cfg(feature = "std")]
mod reader;
#[cfg(feature = "std")]
mod row;

#[cfg(feature = "std")]
pub use {
    error::{Error, MAX_COLUMNS, MAX_LINE_BYTES, MAX_TITLE_LINES},
    header::contents::{Contents, RowKind},
    header::mode::HeaderMode,
    lines::{Line, Lines},
    reader::Reader,
    row::entry::{Cell, Entry, Misaligned, Row, Title},
};

/// Line-level helpers for `cardfold-cards`. They are not part of the API.
#[cfg(feature = "std")]
#[doc(hidden)]
pub mod raw {
    pub use crate::header::line_queue::LineQueue;
    pub use crate::header::numbering::{Numbering, parse_whole_number};
    pub use crate::row::delimiter::{Delimiter, is_quoted_blank};
    pub use crate::row::record::split_line;
}
