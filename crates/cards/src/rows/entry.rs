//! The values that a hand reader returns.

use cardfold_table::Title;

use super::error::RowError;
use crate::{Deck, Excerpt, SetOf};

/// The cards of one row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Row<D: Deck> {
    /// The number, from 1, of the row's first line.
    pub line: u64,
    /// The hole cards, or all cards if the row has no board.
    pub cards: SetOf<D>,
    /// The cards after a `|` or in the board columns. They are disjoint from `cards`.
    pub board: SetOf<D>,
}

impl<D: Deck> Row<D> {
    /// Returns whether the row is a record without cards: its other cells are filled, or it is `""`
    /// in a one-column file.
    #[inline]
    pub fn is_blank(&self) -> bool {
        (self.cards | self.board).is_empty()
    }
}

/// The result of reading one line, or the lines of one quoted row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Entry<D: Deck> {
    /// A valid row.
    Row(Row<D>),
    /// An invalid row. Reading can continue after it.
    BadRow {
        /// The number, from 1, of the row's first line.
        line: u64,
        /// The reason why it is invalid.
        error: Box<RowError>,
    },
    /// A skipped title or header.
    Title {
        /// The line number, from 1.
        line: u64,
        /// The line's text.
        text: Excerpt,
    },
}

impl<D: Deck> From<Title> for Entry<D> {
    fn from(title: Title) -> Self {
        Self::Title { line: title.number, text: title.text }
    }
}
