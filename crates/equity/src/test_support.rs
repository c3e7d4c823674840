//! Helpers for the unit tests.

use crate::poker::Variant;
use crate::{Options, Spot};

/// Parses a spot whose `players` are separated by spaces.
pub(crate) fn parse_spot(game: &str, players: &str, board: &str) -> Spot {
    let players: Vec<&str> = players.split(' ').collect();
    Spot::parse_on(game.parse::<Variant>().unwrap(), players, board.parse().unwrap()).unwrap()
}

/// Returns the options that request `details`: `combos`, `categories`, `next` or nothing.
pub(crate) fn parse_details(details: &str) -> Options<'static> {
    Options {
        combos: details == "combos",
        categories: details == "categories",
        next: details == "next",
        ..Options::default()
    }
}
