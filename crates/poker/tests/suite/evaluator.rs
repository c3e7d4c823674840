//! The scalar, incremental, SIMD and Omaha evaluators.

mod batch;
mod exhaustive;
mod omaha;
mod partial;
mod value;

use cardfold_cards::{Card, CardSet};
use cardfold_tests::support::{generate_shuffled_deck, parse_card_set};
use proptest::prelude::*;

/// Generates shuffled decks: full ones, and reduced ones in which flushes, straight flushes, lows
/// and quads are common.
pub fn generate_decks() -> impl Strategy<Value = Vec<Card>> {
    prop_oneof![
        generate_shuffled_deck(CardSet::FULL),
        generate_shuffled_deck(parse_card_set("AhKhQhJhTh9h8h7h6h5h4h3h2h AsKs5s4s")),
        generate_shuffled_deck(parse_card_set("Ac2c3c4c5c6c7c8c9c Ad2d3d4d8d")),
        generate_shuffled_deck(parse_card_set("AcAdAhAs2c2d2h2s5c5d5h5s6c")),
    ]
}
