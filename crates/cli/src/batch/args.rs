//! The options that both table layouts share: `--header`, `--no-header` and `--numbers`.

use cardfold_cards::rows::{HeaderMode, Numbers};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

#[derive(clap::Args)]
pub struct HeaderArgs {
    /// The file has a header, even if it could be read as cards, such as 0,1,2,3,4
    #[arg(long, requires = "input", conflicts_with = "no_header")]
    header: bool,
    /// The file has no header: columns are positions, and 0,1,2,3,4 is a row
    #[arg(long, requires = "input")]
    no_header: bool,
}

impl HeaderArgs {
    pub fn to_header_mode(&self) -> HeaderMode {
        match (self.header, self.no_header) {
            (true, _) => HeaderMode::Present,
            (_, true) => HeaderMode::Absent,
            _ => HeaderMode::Auto,
        }
    }
}

pub fn create_numbers_parser() -> impl TypedValueParser<Value = Numbers> {
    let encodings = [
        PossibleValue::new("suit-rank")
            .help("two numbers per card: the suit (1-4), then the rank (1-13, ace = 1)"),
        PossibleValue::new("ordinal")
            .help("one number per card: 4 * rank + suit, from 0 for 2c to 51 for As"),
    ];
    PossibleValuesParser::new(encodings)
        .map(|name| if name == "ordinal" { Numbers::Ordinal } else { Numbers::SuitRank })
}
