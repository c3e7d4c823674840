//! `cardfold poker range`.

use anyhow::{Context, Result};
use cardfold_cards::CardSet;
use cardfold_equity::Range;
use cardfold_equity::ranges::{AnyRange, AnySummary, HitClass, HitShare, RangeHits};
use cardfold_plot::{Plot, PlotPath};
use serde::Serialize;

use super::args::BoardArgs;
use super::range_file;
use crate::output::{self, Format};
use crate::render::poker::{hits, range_summary};
use crate::render::text::format_user_text;

#[derive(clap::Args)]
pub struct Args {
    /// The range, such as 'QQ+,AKs,T9s-65s,KQo:0.5', 15% or, in Omaha, 'AA$ds'. @FILE reads it from a
    /// file and @- from standard input. With a board, 'RANGE with top-pair+,flush-draw' keeps the
    /// hands that hit those classes
    #[arg(required = true)]
    text: Vec<String>,
    #[command(flatten)]
    table: BoardArgs,
    /// Other cards that are out of play
    #[arg(long, value_name = "CARDS")]
    dead: Option<CardSet>,
    /// Show the made hands and draws on the board or, without a board, over all flops
    #[arg(long)]
    hits: bool,
    /// Draw the grid in an SVG or PNG file
    #[arg(long, value_name = "FILE")]
    plot: Option<PlotPath>,
}

#[derive(Serialize)]
struct RangeReport {
    #[serde(flatten)]
    summary: AnySummary,
    hits: Option<HitsReport>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum HitsReport {
    OneBoard(RangeHits<HitClass<Option<Range>>>),
    AllFlops(RangeHits<HitShare>),
}

impl Args {
    pub fn run_command(self, format: Format) -> Result<()> {
        let variant = self.table.resolve_variant()?;
        let (board, dead) = (self.table.board(), self.dead.unwrap_or_default());
        range_file::require_single_stdin_reader(&self.text)?;
        let argument = self.text.join(" ");
        let range = AnyRange::parse_on(&range_file::expand_argument(&argument)?, variant, board)?;
        range.notes().iter().for_each(output::print_note);

        let summary = range.summary(board, dead)?;
        if let Some(path) = &self.plot {
            output::save_plot(&Plot::from_range(&summary).context("--plot")?, path)?;
        }
        let hits = match (self.hits, board.is_empty()) {
            (false, _) => None,
            (true, false) => Some(HitsReport::OneBoard(range.hits(board, dead)?)),
            (true, true) => Some(HitsReport::AllFlops(range.compute_flop_shares(dead)?)),
        };
        format.print_result(&RangeReport { summary, hits }, |text, report| {
            range_summary::write_summary(text, &format_user_text(&argument), &report.summary)?;
            match &report.hits {
                Some(HitsReport::OneBoard(hits)) => hits::write_board_hits(text, hits),
                Some(HitsReport::AllFlops(shares)) => hits::write_flop_shares(text, shares),
                None => Ok(()),
            }
        })
    }
}
