//! `cardfold poker rank`.

use std::path::Path;

use anyhow::Result;
use cardfold_cards::CardSet;
use cardfold_cards::rows::{Numbers, Reader};
use cardfold_poker::DealtCards;

use super::args::BoardArgs;
use crate::batch::args::create_numbers_parser;
use crate::batch::hands;
use crate::batch::holding_json::HoldingJsonWriter;
use crate::batch::rank::RankRowHandler;
use crate::output::Format;
use crate::render::poker::hand::write_holding;

#[derive(clap::Args)]
pub struct Args {
    /// The cards, such as Ah Kh Qh Jh 10h. A | may separate the hole cards from the board
    #[arg(required_unless_present = "input")]
    cards: Vec<String>,
    #[command(flatten)]
    table: BoardArgs,
    #[command(flatten)]
    batch: hands::Args,
    /// The table columns that contain the board
    #[arg(
        long,
        value_name = "A,B",
        value_delimiter = ',',
        requires = "columns",
        conflicts_with = "cards"
    )]
    board_columns: Vec<String>,
    /// Read the cards as numbers in this encoding
    #[arg(
        long,
        value_name = "FORM",
        value_parser = create_numbers_parser(),
        requires = "input",
        conflicts_with = "cards"
    )]
    numbers: Option<Numbers>,
}

impl Args {
    pub fn run_command(self, format: Format) -> Result<()> {
        match &self.batch.input {
            Some(path) => self.evaluate_file(path, format),
            None => self.evaluate_hand(format),
        }
    }

    fn evaluate_file(&self, path: &Path, format: Format) -> Result<()> {
        let (variant, board) = (self.table.resolve_variant()?, self.table.board());
        let create_reader = |input, columns| match self.numbers {
            Some(numbers) => Reader::of_numbers(input, columns, numbers),
            None => Reader::new(input, columns),
        };
        let json_writer = (format == Format::Json).then(|| HoldingJsonWriter::new(variant.game()));
        let create_handler = || RankRowHandler::new(variant, board, json_writer.as_ref());
        self.batch.process_file(path, &self.board_columns, create_reader, create_handler)
    }

    fn evaluate_hand(&self, format: Format) -> Result<()> {
        let variant = self.table.resolve_variant()?;
        let (hole, hand_board) = CardSet::parse_with_board(&self.cards.join(" "))?;
        let cards = DealtCards::merge_boards(hole, hand_board, self.table.board())?;
        variant.require_hole(cards.hole)?;
        let holding = variant.game().explain(cards.hole, cards.board)?;
        format.print_result(&holding, |text, holding| write_holding(text, variant.game(), holding))
    }
}
