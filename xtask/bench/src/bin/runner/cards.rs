//! Conversions from the generated inputs to cardfold's types.

use cardfold_equity::{Player, Spot};
use cardfold_poker::Game;
use cardfold_poker::cards::{Card, CardSet, Rank, Suit};

/// The number of spots in `flops.csv` and in its library baseline.
pub const FLOP_SPOT_COUNT: usize = 100_000;

/// Returns the card whose `index` is `4 * rank_index + suit_index`.
pub fn make_card(index: u8) -> Card {
    Card::new(Rank::ALL[usize::from(index / 4)], Suit::ALL[usize::from(index % 4)])
}

/// Returns the Hold'em spot in which `cards` are two players' hole cards followed by the flop.
pub fn make_flop_spot(cards: &[Card; 7]) -> Spot {
    let players = [&cards[..2], &cards[2..4]].map(|hole| Player::Known(CardSet::of(hole)));
    Spot::new(Game::Holdem, players).board(CardSet::of(&cards[4..]))
}
