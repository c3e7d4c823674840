//! `cardfold colored`.

use anyhow::Result;
use cardfold_cards::rows::Reader;
use cardfold_colored::{Hand, Odds};

use crate::batch::colored::ScoreRowHandler;
use crate::batch::hands;
use crate::output::Format;
use crate::render::colored::{write_odds, write_score};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Compute the score of five cards, and show its arithmetic
    #[command(after_help = "Example:\n  cardfold colored score R5 Y5 G7 B5 Y7")]
    Score {
        /// Five cards, each a color (R, B, Y, G) and a number (1-9)
        #[arg(required_unless_present = "input")]
        cards: Vec<String>,
        #[command(flatten)]
        batch: hands::Args,
    },
    /// Compute the exact probability of each rule, over all completions of the hand
    #[command(after_help = "Example:\n  cardfold colored odds R1 R2")]
    Odds {
        /// The cards already in the hand, if any
        cards: Vec<String>,
        /// Also list the probability of each score
        #[arg(long)]
        scores: bool,
    },
}

impl Command {
    pub fn run_command(self, format: Format) -> Result<()> {
        match self {
            Self::Score { cards, batch } => {
                if let Some(path) = &batch.input {
                    return batch
                        .process_file(path, &[], Reader::new, || ScoreRowHandler { format });
                }
                let hand: Hand = cards.join(" ").parse()?;
                format.print_result(&hand.score().explain(), write_score)
            }
            Self::Odds { cards, scores } => {
                let odds = Odds::of(cards.join(" ").parse()?)?;
                format.print_result(&odds, |text, odds| write_odds(text, odds, scores))
            }
        }
    }
}
