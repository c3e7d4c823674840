//! Size limits, and the errors that end reading.

use std::io;

use cardfold_support::Excerpt;

/// The maximum length of a line or of a multi-line quoted row, in bytes of UTF-8.
pub const MAX_LINE_BYTES: usize = 1 << 20;

/// The maximum number of non-empty lines above the header or the first row.
pub const MAX_TITLE_LINES: usize = 1000;

/// The maximum column position.
pub const MAX_COLUMNS: usize = 4096;

/// An error after which the file cannot be read further. Line numbers count from 1.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Reading from the source failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// This line exceeds [`MAX_LINE_BYTES`].
    #[error("line {0} is too long: the limit is {MAX_LINE_BYTES} bytes")]
    LineTooLong(u64),
    /// This line opens a quote that is never closed, or is closed in the middle of a cell.
    #[error("line {0} opens a quote that is not closed")]
    OpenQuote(u64),
    /// The quoted row that starts on this line exceeds [`MAX_LINE_BYTES`].
    #[error(
        "line {0} opens a quote that is not closed within the row size limit of {MAX_LINE_BYTES} bytes"
    )]
    RowTooLong(u64),
    /// This line contains a NUL byte: the file is binary, or UTF-16 without a byte-order mark.
    #[error(
        "line {0} is not text: save the file as CSV, in UTF-8 or in UTF-16 with a byte-order mark"
    )]
    NotText(u64),
    /// More than [`MAX_TITLE_LINES`] lines precede the header or the first row.
    #[error("the limit of {MAX_TITLE_LINES} title lines is exceeded, and in those lines {cause}")]
    TooManyTitleLines {
        /// The reason why none of those lines was accepted.
        cause: Box<dyn std::error::Error + Send + Sync>,
    },
    /// No line contains the names of all requested columns.
    #[error("no header has a column named {column}; the closest line is {closest}")]
    NoSuchColumn {
        /// A requested column that `closest` lacks.
        column: Excerpt,
        /// The line that matches the most requested columns.
        closest: Excerpt,
    },
    /// The requested columns are these positions, and no line has data in them.
    #[error("no line has valid data in columns {0} (positions count from 1)")]
    NoRows(Excerpt),
    /// This requested column is not in any header, and as a position it exceeds [`MAX_COLUMNS`].
    #[error("column position {0} is too large: the limit is {MAX_COLUMNS} columns")]
    PositionTooLarge(Excerpt),
    /// The table is declared to have no header, and this requested column is not a position.
    #[error("column {0} is not a position such as 3 or 1-5, which a table without a header needs")]
    NotAPosition(Excerpt),
    /// The header or the requested columns contain this column twice.
    #[error("the column {0} is named twice, so its cells are ambiguous")]
    AmbiguousColumn(Excerpt),
    /// The table has no header, and this line is a valid row with either delimiter, comma or space.
    #[error(
        "line {0} can be split at its commas or at its spaces: add a header, or quote each cell that contains either"
    )]
    AmbiguousSeparator(u64),
    /// A line is valid both as the header and as the first row. A
    /// [`HeaderMode`](crate::HeaderMode) other than `Auto` resolves it.
    #[error("line {line}, {text}, could be a header or a row of data")]
    AmbiguousHeader {
        /// The line number.
        line: u64,
        /// The line's text.
        text: Excerpt,
    },
    /// A requested column is both a position and the name of a column at another position.
    /// [`HeaderMode::Present`](crate::HeaderMode::Present) selects the name.
    #[error(
        "column {column} could be a position, or the column of that name in line {line}, which is at position {position}"
    )]
    AmbiguousPosition {
        /// The requested column.
        column: Excerpt,
        /// The header's line number.
        line: u64,
        /// The position, from 1, of the column with that name.
        position: usize,
    },
    /// Position 1 is requested, and the header on this line leaves it blank, which marks an index.
    #[error(
        "column 1 is a row index, since its header in line {0} is blank: the data starts at position 2"
    )]
    IndexColumn(u64),
}
