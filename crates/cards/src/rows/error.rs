//! Errors in one row, and errors that end reading.

use std::io;

use cardfold_table::{Error as TableError, Misaligned};

use crate::{Excerpt, ParseError};

/// The reason why one row is invalid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RowError {
    /// A line of a plain list is not a set of distinct cards.
    #[error(transparent)]
    Cards(ParseError),
    /// A cell is not a set of distinct cards.
    #[error("column {column}: {error}")]
    Cell {
        /// The column's requested name or position.
        column: Excerpt,
        /// The error in the cell's text.
        error: ParseError,
    },
    /// The row's cell count does not match the header, the first row or the requested columns.
    #[error(transparent)]
    Misaligned(#[from] Misaligned),
    /// The file has an index column, and this row lacks its index.
    #[error("the row has no index, but the header has an index column; is it a repeated header?")]
    MissingIndex,
    /// The cards are numbers, and a word is not a valid number for its position.
    #[error("{text} is not {expected}")]
    Number {
        /// The word.
        text: Excerpt,
        /// A description of the valid numbers.
        expected: &'static str,
    },
    /// Each card is a suit number and a rank number, and a suit has no rank.
    #[error("each card is two numbers, and one is unpaired: select only the columns with cards")]
    OddNumber,
    /// The cards are numbers, and this card is a duplicate.
    #[error("{0} appears twice, and the deck has only one of each card")]
    Repeated(String),
}

/// An error after which the file cannot be read further.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// Reading from the source failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The lines, the header or the requested columns are invalid. It is never [`TableError::Io`].
    #[error(transparent)]
    Table(TableError),
    /// The input starts with this title, and contains no cards.
    #[error("no hand was found: the text starts with {0}, and no line contains a card")]
    NoHands(Excerpt),
    /// The cards are numbers and no columns are selected, but the header has a column that may
    /// contain other numbers, such as an ID.
    #[error("column {column} of the header in line {line} may contain numbers that are not cards")]
    NonCardColumn {
        /// The header's line number, from 1.
        line: u64,
        /// The column's label.
        column: Excerpt,
    },
    /// The cards are numbers and no columns are selected, but the first row has more cells than the
    /// header has labels.
    #[error(
        "the header in line {line} has {label_count} labels for {cell_count} columns, so some numbers may not be cards"
    )]
    UnlabeledColumn {
        /// The header's line number, from 1.
        line: u64,
        /// The number of labels in the header.
        label_count: usize,
        /// The number of cells in the first row.
        cell_count: usize,
    },
}

impl From<TableError> for ReadError {
    fn from(error: TableError) -> Self {
        match error {
            TableError::Io(error) => Self::Io(error),
            error => Self::Table(error),
        }
    }
}
