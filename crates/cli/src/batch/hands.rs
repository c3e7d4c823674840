//! The table layout with one hand in each row.

use std::io::Read;
use std::iter;
use std::path::{Path, PathBuf};

use anyhow::Result;
use cardfold_cards::Deck;
use cardfold_cards::rows::{Columns, Entry, Reader, Row};

use super::args::HeaderArgs;
use super::handler::{RowHandler, process_block};
use super::hints::{explain_read_error, explain_row_error};
use super::sink::{ChunkOutput, RowDiagnostic};
use super::streams::{BatchInput, open_streams};

#[derive(clap::Args)]
// clap does not fill the group of a struct that has a flattened field.
#[group(id = "batch", args = ["header", "no_header"], conflicts_with = "cards")]
#[command(next_help_heading = "Batches")]
pub struct Args {
    /// Read one hand per line from FILE, or from standard input if FILE is `-`
    #[arg(long, value_name = "FILE", conflicts_with = "cards")]
    pub input: Option<PathBuf>,
    /// The table columns that contain the cards: header names, or positions such as 1-5
    #[arg(
        long,
        value_name = "A,B",
        value_delimiter = ',',
        requires = "input",
        conflicts_with = "cards"
    )]
    columns: Vec<String>,
    #[command(flatten)]
    header: HeaderArgs,
    /// Report an invalid row, print an empty line for it, and continue
    #[arg(long, requires = "input", conflicts_with = "cards")]
    keep_going: bool,
}

impl Args {
    /// Prints a result for each row of `path`. Output is flushed before every blocking read.
    pub fn process_file<D: Deck, H: RowHandler<Row<D>>>(
        &self,
        path: &Path,
        board_columns: &[String],
        create_reader: impl FnOnce(BatchInput, Option<Columns>) -> Reader<BatchInput, D>,
        create_handler: impl Fn() -> H + Sync,
    ) -> Result<()> {
        let (input, mut sink) = open_streams(path, self.keep_going)?;
        let columns = (!self.columns.is_empty())
            .then(|| Columns { cards: self.columns.clone(), board: board_columns.to_vec() });
        let mut reader =
            create_reader(input, columns).with_header_mode(self.header.to_header_mode());

        let process_chunk = |mut chunk: Reader<_, D>, output: &mut ChunkOutput| {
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

/// Passes each buffered row of `reader` to `handler`.
fn process_rows<D: Deck>(
    reader: &mut Reader<impl Read, D>,
    mut handler: impl RowHandler<Row<D>>,
    output: &mut ChunkOutput,
) -> Result<()> {
    loop {
        let (line_number, diagnostic) = match reader.next_entry() {
            Ok(Some(Entry::Row(row))) if row.is_blank() => (row.line, RowDiagnostic::BlankRow),
            Ok(Some(Entry::Row(row))) => match handler.handle_row(row, &mut output.bytes) {
                Ok(()) => continue,
                Err(error) => (row.line, RowDiagnostic::InvalidRow(error)),
            },
            Ok(Some(Entry::BadRow { line, error })) => {
                (line, RowDiagnostic::InvalidRow(explain_row_error(*error)))
            }
            Ok(Some(Entry::Title { line, text })) => (line, RowDiagnostic::Title(text)),
            Ok(None) => return handler.flush_rows(&mut output.bytes),
            Err(error) => {
                handler.flush_rows(&mut output.bytes)?;
                return Err(explain_read_error(error));
            }
        };
        // The results of earlier rows must precede the diagnostic.
        handler.flush_rows(&mut output.bytes)?;
        output.push_diagnostic(line_number, diagnostic);
    }
}
