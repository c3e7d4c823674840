//! Generates the input files of the CLI rows, with the output that the CLI must print for each.

use std::cmp::Ordering;
use std::collections::HashMap;
use std::fs::File;
use std::io::{BufWriter, Write};

use anyhow::Result;
use cardfold_bench::inputs::{generate_deals, generate_hands};
use cardfold_poker::Value;
use cardfold_poker::cards::Card;
use tempfile::TempDir;

use crate::cards::{FLOP_SPOT_COUNT, make_card, make_flop_spot};

/// The number of records in each file of hands or showdowns.
const RECORD_COUNT: usize = 5_000_000;

/// One input line and the CLI's expected output line for it.
struct Record {
    input: String,
    expected_output: String,
}

/// The generated files, which are deleted on drop.
pub struct InputFiles {
    pub directory: TempDir,
    /// The CLI's expected text output, keyed by input file name.
    pub expected_outputs: HashMap<&'static str, String>,
}

impl InputFiles {
    /// Writes all input files to a new temporary directory.
    pub fn new() -> Result<Self> {
        let mut files = Self { directory: tempfile::tempdir()?, expected_outputs: HashMap::new() };
        files.write_hand_files()?;
        files.write_showdown_files()?;
        files.write_flop_file()?;
        Ok(files)
    }

    /// Writes `header` and `records` to `file_name`, and stores the records' expected output.
    fn write_file(
        &mut self,
        file_name: &'static str,
        header: &str,
        records: impl Iterator<Item = Result<Record>>,
    ) -> Result<()> {
        let mut writer = BufWriter::new(File::create(self.directory.path().join(file_name))?);
        let mut expected_output = String::new();
        writer.write_all(header.as_bytes())?;
        for record in records {
            let record = record?;
            writeln!(writer, "{}", record.input)?;
            expected_output.extend([&record.expected_output, "\n"]);
        }
        self.expected_outputs.insert(file_name, expected_output);
        Ok(writer.flush()?)
    }

    fn write_hand_files(&mut self) -> Result<()> {
        let hands = generate_hands::<7, _>(0, make_card);
        let repeated_hands = hands.iter().cycle().take(RECORD_COUNT);
        let make_record = |input, cards: &[Card; 7]| {
            Ok(Record { input, expected_output: Value::of(cards)?.get().to_string() })
        };
        let text_records =
            repeated_hands.clone().map(|cards| make_record(format_cards(cards), cards));
        self.write_file("hands.txt", "", text_records)?;

        let csv_records = repeated_hands.enumerate().map(|(id, cards)| {
            let hole = format_cards(&cards[..2]).replace(' ', "");
            let board = format_cards(&cards[2..]);
            make_record(format!("{id},\"Seat {}, left\",{hole},{board}", id % 9), cards)
        });
        self.write_file("hands.csv", "id,player,hole,board\n", csv_records)
    }

    fn write_showdown_files(&mut self) -> Result<()> {
        let deals = generate_hands::<10, _>(0, make_card);
        let repeated_deals = deals.iter().cycle().take(RECORD_COUNT);
        let text_records = repeated_deals.clone().map(|cards| {
            let expected_output = format_winners(&cards[..5], &cards[5..])?;
            Ok(Record { input: format_cards(cards), expected_output })
        });
        self.write_file("pairs.txt", "", text_records)?;

        let csv_records = repeated_deals.enumerate().map(|(id, cards)| {
            let [first_hole, board, second_hole] =
                [&cards[..2], &cards[2..7], &cards[7..9]].map(format_cards);
            let expected_output = format_winners(&cards[..7], &cards[2..9])?;
            Ok(Record {
                input: format!("{id},{first_hole},{second_hole},{board}"),
                expected_output,
            })
        });
        self.write_file("pots.csv", "id,a,b,board\n", csv_records)
    }

    fn write_flop_file(&mut self) -> Result<()> {
        let deals = generate_deals::<7, _>(FLOP_SPOT_COUNT, make_card);
        let records = deals.iter().map(|cards| {
            let players = make_flop_spot(cards).equity()?.players;
            let expected_output = format!("{:.6}\t{:.6}", players[0].equity, players[1].equity);
            let cells = [&cards[..2], &cards[2..4], &cards[4..]].map(format_cards);
            Ok(Record { input: cells.join(","), expected_output })
        });
        self.write_file("flops.csv", "a,b,board\n", records)
    }
}

/// Returns the names of `cards`, separated by spaces.
fn format_cards(cards: &[Card]) -> String {
    cards.iter().map(Card::to_string).collect::<Vec<_>>().join(" ")
}

/// Returns the seat numbers that win a showdown between `first_hand` and `second_hand`.
fn format_winners(first_hand: &[Card], second_hand: &[Card]) -> Result<String> {
    let winners = match Value::of(first_hand)?.cmp(&Value::of(second_hand)?) {
        Ordering::Greater => "1",
        Ordering::Equal => "1 2",
        Ordering::Less => "2",
    };
    Ok(winners.into())
}
