//! The options that select the player's strategy.

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};
use cardfold_blackjack::{ChartError, PlayChart, Strategy};

use crate::input::open_input;

#[derive(clap::Args)]
pub struct StrategyArgs {
    /// Follow basic strategy [default: composition-dependent strategy]
    #[arg(long, conflicts_with = "chart_file")]
    chart: bool,
    #[command(flatten)]
    custom_chart: ChartFileArgs,
}

#[derive(clap::Args)]
pub struct ChartFileArgs {
    /// Follow the chart in this file, or in standard input for `-`. `chart --csv` writes one
    #[arg(long, value_name = "FILE")]
    chart_file: Option<PathBuf>,
}

impl StrategyArgs {
    pub fn load_strategy(&self) -> Result<Strategy> {
        match self.chart || self.custom_chart.chart_file.is_some() {
            true => self.custom_chart.load_strategy(),
            false => Ok(Strategy::Best),
        }
    }
}

impl ChartFileArgs {
    /// Returns the chart in the file, or basic strategy if there is no file.
    pub fn load_strategy(&self) -> Result<Strategy> {
        let Some(path) = &self.chart_file else { return Ok(Strategy::Chart) };
        let chart = PlayChart::read(open_input(path)?.reader).map_err(|error| match error {
            // The exit status depends on finding the `io::Error` itself in the error chain.
            ChartError::Io(error) => anyhow!(error),
            error => error.into(),
        });
        Ok(Strategy::Own(chart.context("--chart-file")?))
    }
}
