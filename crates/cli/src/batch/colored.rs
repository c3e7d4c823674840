//! `cardfold colored score --input`.

use anyhow::Result;
use cardfold_cards::{Colored, rows::Row};
use cardfold_colored::Hand;

use super::handler::RowHandler;
use super::lines::{write_json_row, write_number_line};
use crate::output::Format;

/// Writes the score of each row, without buffering.
pub struct ScoreRowHandler {
    pub format: Format,
}

impl RowHandler<Row<Colored>> for ScoreRowHandler {
    fn handle_row(&mut self, row: Row<Colored>, output: &mut Vec<u8>) -> Result<()> {
        let score = Hand::new(row.cards | row.board)?.score();
        match self.format {
            Format::Json => write_json_row(output, row.line, score.explain())?,
            Format::Text => write_number_line(output, score.get()),
        }
        Ok(())
    }
}
