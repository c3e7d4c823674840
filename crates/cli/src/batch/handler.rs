//! The interface between a table reader and a command, and the parallel processing of a block.

use anyhow::Result;
use cardfold_support::parallel::map_in_order;

use super::sink::{ChunkOutput, RowDiagnostic, Sink};

/// Converts rows to output lines. It may buffer rows, to evaluate many at once.
pub trait RowHandler<Row> {
    fn handle_row(&mut self, row: Row, output: &mut Vec<u8>) -> Result<()>;

    /// Writes the results of the buffered rows to `output`.
    fn flush_rows(&mut self, _output: &mut Vec<u8>) -> Result<()> {
        Ok(())
    }
}

/// Processes one input block: its `chunks` in parallel, and then the rows that remain in the reader.
pub fn process_block<C: Send>(
    chunks: Vec<C>,
    process_chunk: impl Fn(C, &mut ChunkOutput) -> Result<()> + Sync,
    process_remainder: impl FnOnce(&mut ChunkOutput) -> Result<()>,
    sink: &mut Sink,
) -> Result<()> {
    let chunk_outputs =
        map_in_order(chunks, true, |chunk| collect_output(|output| process_chunk(chunk, output)));
    chunk_outputs.into_iter().try_for_each(|output| sink.write_chunk(output))?;
    sink.write_chunk(collect_output(process_remainder))?;
    sink.progress.update_bar(1.0);
    Ok(())
}

/// Returns the output of `process_rows`. Its error is appended, so that earlier rows are printed.
fn collect_output(process_rows: impl FnOnce(&mut ChunkOutput) -> Result<()>) -> ChunkOutput {
    let mut output = ChunkOutput::default();
    if let Err(error) = process_rows(&mut output) {
        output.push_diagnostic(0, RowDiagnostic::Fatal(error));
    }
    output
}
