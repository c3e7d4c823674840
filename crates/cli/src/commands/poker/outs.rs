//! `cardfold poker outs`.

use anyhow::Result;

use super::args::SpotArgs;
use crate::output::Format;
use crate::render::poker::outs::write_outs;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    spot: SpotArgs,
}

impl Args {
    pub fn run_command(self, format: Format) -> Result<()> {
        let outs = self.spot.parse_spot()?.outs()?;
        let player_names = self.spot.format_player_names();
        format.print_result(&outs, |text, outs| write_outs(text, &player_names, outs))
    }
}
