//! `cardfold poker showdown --input`.

use anyhow::{Context, Result};
use cardfold_cards::{CardSet, rows::SeatRow};
use cardfold_poker::{Seat, SeatHand, Showdown, ShowdownBatch, Variant};

use super::handler::RowHandler;
use super::hints::explain_row_error;
use super::lines::{write_json_row, write_number_line};
use super::seats::{is_fold, read_board};
use crate::output::Format;

/// Writes the winners of each row. Rows are buffered and evaluated as a batch.
pub struct ShowdownRowHandler {
    variant: Variant,
    format: Format,
    shared_board: CardSet,
    /// The current row's cards by seat. The allocation is reused for each row.
    seat_cards: Vec<Option<CardSet>>,
    pending_showdowns: ShowdownBatch,
}

impl ShowdownRowHandler {
    pub fn new(variant: Variant, shared_board: CardSet, format: Format) -> Self {
        let pending_showdowns = ShowdownBatch::new(variant);
        Self { variant, format, shared_board, seat_cards: Vec::new(), pending_showdowns }
    }
}

/// Returns the cards of a seat, or `None` if it has folded or its cells are blank.
#[inline]
fn read_seat_cards(row: SeatRow, seat_index: usize) -> Result<Option<CardSet>> {
    match row.cards(seat_index) {
        Ok(cards) => Ok((!cards.is_empty()).then_some(cards)),
        Err(_) if row.text(seat_index).is_ok_and(|text| is_fold(&text)) => Ok(None),
        Err(error) => {
            Err(explain_row_error(error)).with_context(|| format!("seat {}", seat_index + 1))
        }
    }
}

/// Returns the index of the `????` seat that wins a row in which no seat shows its cards.
#[cold]
fn find_hidden_winner(row: SeatRow) -> Option<usize> {
    let parse_hand = |seat_index| match row.text(seat_index).map(|text| text.parse()) {
        Ok(Ok(SeatHand::Hidden)) => SeatHand::Hidden,
        _ => SeatHand::Folded,
    };
    SeatHand::find_hidden_winner(&(0..row.seats()).map(parse_hand).collect::<Vec<_>>())
}

impl RowHandler<SeatRow<'_>> for ShowdownRowHandler {
    #[inline]
    fn handle_row(&mut self, row: SeatRow, output: &mut Vec<u8>) -> Result<()> {
        self.seat_cards.clear();
        for seat_index in 0..row.seats() {
            self.seat_cards.push(read_seat_cards(row, seat_index)?);
        }
        if self.seat_cards.iter().all(Option::is_none)
            && let Some(seat_index) = find_hidden_winner(row)
        {
            self.seat_cards[seat_index] = Some(CardSet::EMPTY);
        }
        let board = read_board(row, self.shared_board)?;
        self.pending_showdowns.push(&self.seat_cards, board)?;
        if self.format == Format::Json {
            let seats = self.seat_cards.iter().map(|&cards| Seat { cards, bet: 0 }).collect();
            let showdown = Showdown { game: self.variant.game(), board, seats, dead_money: 0 };
            write_json_row(output, row.line(), showdown.settle()?)?;
        }
        Ok(())
    }

    fn flush_rows(&mut self, output: &mut Vec<u8>) -> Result<()> {
        // For JSON output, the batch only validates the rows.
        for winners in self.pending_showdowns.finish().filter(|_| self.format == Format::Text) {
            for (winner_index, seat_index) in winners.all().iter().enumerate() {
                if winner_index > 0 {
                    // Replace the previous winner's newline with a separator.
                    output.pop();
                    output.push(b' ');
                }
                write_number_line(output, seat_index as u16 + 1);
            }
        }
        Ok(())
    }
}
