//! Streams hands from a text file or a spreadsheet export, one hand per row.
//!
//! - Line endings may be LF, CRLF or CR. A byte-order mark selects UTF-8 or UTF-16.
//! - Empty rows are skipped, and so are titles and headers above the first hand. A line of ranks
//!   and cards is never a title, and consecutively numbered labels (`c1,c2,c3`) are a header.
//! - A `|` separates the hole cards from the board.
//! - A first column with a blank header is an index, as pandas writes it, and is ignored.
//! - With [`Columns`], the cards come from selected columns of a comma-, semicolon-, tab- or
//!   space-delimited file.
//! - A record without cards [is blank](Row::is_blank): a row with only other cells filled, or `""`
//!   in a one-column file.
//! - [`SeatReader`] reads several players from each row.
//!
//! [`cardfold_table`] splits the lines and cells.
//!
//! ```
//! use cardfold_cards::{Standard, rows::{Columns, Entry, Reader}};
//!
//! let file = "Monday\nid;Hand\n7;Ah Kh Qh Jh Th\n";
//! let columns = Columns { cards: vec!["hand".into()], board: vec![] };
//! let mut reader = Reader::<_, Standard>::new(file.as_bytes(), Some(columns));
//! let mut hands = Vec::new();
//! while reader.fill()? {
//!     while let Some(entry) = reader.next_entry()? {
//!         if let Entry::Row(row) = entry {
//!             hands.push((row.line, row.cards.len()));
//!         }
//!     }
//! }
//! assert_eq!(hands, [(3, 5)]);
//! # Ok::<(), cardfold_cards::rows::ReadError>(())
//! ```

mod cells;
mod columns;
mod entry;
mod error;
mod labels;
mod list;
mod numbers;
mod reader;
mod seats;
mod titles;

pub use cardfold_table::{Error as TableError, HeaderMode, MAX_LINE_BYTES, MAX_TITLE_LINES};
pub use columns::Columns;
pub use entry::{Entry, Row};
pub use error::{ReadError, RowError};
pub use numbers::Numbers;
pub use reader::Reader;
pub use seats::{SeatColumns, SeatEntry, SeatReader, SeatRow};
