//! The prepared board against brute-force enumeration with `Hand`.

mod enumeration;
mod game_board;
mod histograms;
mod typed_board;

use cardfold_cards::{Card, CardSet};
use cardfold_poker::Combo;

fn parse_hole(cards: [&str; 2]) -> [Card; 2] {
    cards.map(|card| card.parse().unwrap())
}

fn iter_live_combos(live_cards: CardSet) -> impl Iterator<Item = Combo> {
    Combo::all().filter(move |combo| combo.cards().is_subset(live_cards))
}
