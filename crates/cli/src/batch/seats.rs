//! The table layout with several players in each row.

use std::io::Read;
use std::iter;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use cardfold_cards::CardSet;
use cardfold_cards::rows::{Numbers, SeatColumns, SeatEntry, SeatReader, SeatRow};
use cardfold_poker::{HandError, Seat};

use super::args::{HeaderArgs, create_numbers_parser};
use super::handler::{RowHandler, process_block};
use super::hints::{explain_read_error, explain_row_error};
use super::sink::{ChunkOutput, RowDiagnostic, Sink};
use super::streams::{BatchInput, open_streams};

#[derive(clap::Args)]
// clap does not fill the group of a struct that has a flattened field.
#[group(
    id = "batch",
    args = ["input", "seat", "board_columns", "numbers", "header", "no_header", "keep_going"],
    conflicts_with = "players"
)]
#[command(next_help_heading = "Batches")]
pub struct Args {
    /// Read one spot per row from the table in FILE, or from standard input if FILE is `-`
    #[arg(long, value_name = "FILE", requires = "seat")]
    pub input: Option<PathBuf>,
    /// One player's columns: header names, or positions such as 1-5. Repeat it for each player
    #[arg(long, value_name = "A,B", requires = "input")]
    seat: Vec<String>,
    /// The columns that contain the board
    #[arg(long, value_name = "A,B", value_delimiter = ',', requires = "input")]
    board_columns: Vec<String>,
    /// Read the cards as numbers in this encoding
    #[arg(long, value_name = "FORM", value_parser = create_numbers_parser(), requires = "input")]
    numbers: Option<Numbers>,
    #[command(flatten)]
    header: HeaderArgs,
    /// Report an invalid row, print an empty line for it, and continue
    #[arg(long, requires = "input")]
    keep_going: bool,
}

/// The classification of one input line.
pub enum SeatLine<'a> {
    Row(SeatRow<'a>),
    Diagnostic {
        line_number: u64,
        diagnostic: RowDiagnostic,
    },
    /// A row without content, which has no output line.
    Empty,
}

impl Args {
    /// Opens `path`. `is_seat_text` identifies cells that are valid seats but not cards, like `fold`.
    pub fn open_table(
        &self,
        path: &Path,
        is_seat_text: impl Fn(&str) -> bool + Send + Sync + 'static,
    ) -> Result<(SeatReader<BatchInput>, Sink)> {
        let seat_count = self.seat.len();
        ensure!(seat_count >= 2, "expected at least two --seat options, got {seat_count}");
        let split_names = |names: &String| names.split(',').map(String::from).collect();
        let columns = SeatColumns {
            seats: self.seat.iter().map(split_names).collect(),
            board: self.board_columns.clone(),
            numbers: self.numbers,
        };
        let (input, sink) = open_streams(path, self.keep_going)?;
        let reader = SeatReader::new(input, &columns, is_seat_text);
        Ok((reader.with_header_mode(self.header.to_header_mode()), sink))
    }

    /// Prints a result for each row of `path`, with chunks of rows as the parallel tasks.
    pub fn process_file<H: for<'a> RowHandler<SeatRow<'a>>>(
        &self,
        path: &Path,
        create_handler: impl Fn() -> H + Sync,
    ) -> Result<()> {
        let (mut reader, mut sink) = self.open_table(path, is_fold)?;
        let process_chunk = |mut chunk: SeatReader<_>, output: &mut ChunkOutput| {
            process_rows(&mut chunk, create_handler(), output)?;
            chunk.fill().map(drop).map_err(explain_read_error)
        };
        while reader.fill().map_err(explain_read_error)? {
            let chunks = iter::from_fn(|| reader.split_off()).collect();
            let process_remainder =
                |output: &mut ChunkOutput| process_rows(&mut reader, create_handler(), output);
            process_block(chunks, process_chunk, process_remainder, &mut sink)?;
        }
        sink.report_totals()
    }
}

/// Returns whether `text` is a seat without cards, such as `fold` or `muck`.
pub fn is_fold(text: &str) -> bool {
    Seat::parse(text, 0).is_ok_and(|seat| seat.cards.is_none())
}

/// Returns the board of `row` plus `shared_board`, the cards that `--board` adds to every row.
#[inline]
pub fn read_board(row: SeatRow, shared_board: CardSet) -> Result<CardSet> {
    let row_board = row.board().map_err(explain_row_error)?;
    Ok(row_board.disjoint_union(shared_board).map_err(HandError::Repeated)?)
}

/// Returns the next buffered line of `reader`, or `None` if the buffer is exhausted.
#[inline]
pub fn read_line(reader: &mut SeatReader<impl Read>) -> Result<Option<SeatLine<'_>>> {
    let Some(entry) = reader.next_entry().map_err(explain_read_error)? else { return Ok(None) };
    let (line_number, diagnostic) = match entry {
        SeatEntry::Row(row) if !row.is_blank() => return Ok(Some(SeatLine::Row(row))),
        SeatEntry::Row(row) if row.is_empty() => return Ok(Some(SeatLine::Empty)),
        SeatEntry::Row(row) => (row.line(), RowDiagnostic::BlankRow),
        SeatEntry::BadRow { line, error } => {
            (line, RowDiagnostic::InvalidRow(explain_row_error(*error)))
        }
        SeatEntry::Title { line, text } => (line, RowDiagnostic::Title(text)),
    };
    Ok(Some(SeatLine::Diagnostic { line_number, diagnostic }))
}

/// Passes each buffered row of `reader` to `handler`.
fn process_rows(
    reader: &mut SeatReader<impl Read>,
    mut handler: impl for<'a> RowHandler<SeatRow<'a>>,
    output: &mut ChunkOutput,
) -> Result<()> {
    loop {
        let (line_number, diagnostic) = match read_line(reader) {
            Ok(Some(SeatLine::Row(row))) => match handler.handle_row(row, &mut output.bytes) {
                Ok(()) => continue,
                Err(error) => (row.line(), RowDiagnostic::InvalidRow(error)),
            },
            Ok(Some(SeatLine::Diagnostic { line_number, diagnostic })) => (line_number, diagnostic),
            Ok(Some(SeatLine::Empty)) => continue,
            Ok(None) => return handler.flush_rows(&mut output.bytes),
            Err(error) => {
                handler.flush_rows(&mut output.bytes)?;
                return Err(error);
            }
        };
        // The results of earlier rows must precede the diagnostic.
        handler.flush_rows(&mut output.bytes)?;
        output.push_diagnostic(line_number, diagnostic);
    }
}
