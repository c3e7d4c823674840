//! The command tree: argument declarations and dispatch.

mod blackjack;
mod colored;
mod judge;
mod paperfold;
mod poker;

use std::io::Write;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};

use crate::output::{self, Format};

/// Exact answers about card games and folded paper.
#[derive(Parser)]
#[command(
    name = "cardfold",
    version,
    after_help = "Example:\n  cardfold poker rank Ah Kh Qh Jh Th"
)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Print JSON: one object, or one object per line for a batch
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Hand evaluation, showdowns, ranges, equity and outs
    #[command(subcommand, after_help = "Example:\n  cardfold poker equity AhKh QQ")]
    Poker(poker::Command),
    /// Exact EVs, house edge, basic strategy, card counting and simulation
    #[command(subcommand, after_help = "Example:\n  cardfold blackjack hand T 6 --up T")]
    Blackjack(blackjack::Command),
    /// Scores and odds for five of 36 colored cards
    #[command(subcommand, after_help = "Example:\n  cardfold colored score R5 Y5 G7 B5 Y7")]
    Colored(colored::Command),
    /// The paperfolding sequence and the dragon curve
    #[command(subcommand, after_help = "Example:\n  cardfold paperfold creases 4")]
    Paperfold(paperfold::Command),
    /// Solve a contest problem, from standard input to standard output
    #[command(after_help = "Example:\n  echo JH AH TH KH QH | cardfold judge poker")]
    Judge {
        /// The problem to solve
        problem: judge::Problem,
    },
    /// Print a shell completion script
    #[command(after_help = "Example:\n  cardfold completions bash")]
    Completions {
        /// The shell that will run the script
        shell: clap_complete::Shell,
    },
}

impl Cli {
    pub fn run_command(self) -> Result<()> {
        let format = if self.json { Format::Json } else { Format::Text };
        match self.command {
            Command::Poker(command) => command.run_command(format),
            Command::Blackjack(command) => command.run_command(format),
            Command::Colored(command) => command.run_command(format),
            Command::Paperfold(command) => command.run_command(format),
            Command::Judge { problem } => {
                format.require_text("judge prints the contest's output format")?;
                judge::solve_problem(problem)
            }
            Command::Completions { shell } => {
                format.require_text("completions prints a shell script")?;
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Self::command(), "cardfold", &mut script);
                Ok(output::open_raw_stdout()?.write_all(&script)?)
            }
        }
    }
}
