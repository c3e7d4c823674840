//! One player of a validated spot.

use super::live_range::LiveRange;
use crate::Player;
use crate::cards::{CardSet, binomial};
use crate::ranges::WeightedHand;

/// A player's known cards or range, and the number of cards that it still draws.
///
/// A *completion* is one choice of all its unknown cards: a hand of its range and the drawn cards.
#[derive(Debug)]
pub(crate) struct Seat<'a> {
    pub(crate) player: &'a Player,
    pub(crate) known_cards: CardSet,
    /// A range of at least two hands.
    pub(crate) range: Option<LiveRange<'a>>,
    /// The number of cards that it receives at random.
    pub(crate) draw_count: usize,
    /// Whether it can win the pot. An ineligible seat only blocks cards: its hands have the value 0.
    pub(crate) is_eligible: bool,
}

impl Seat<'_> {
    /// Returns the number of live cards that the seat takes.
    pub(crate) fn count_unknown_cards(&self) -> usize {
        self.draw_count + self.range.as_ref().map_or(0, LiveRange::hand_size)
    }

    pub(crate) fn is_fully_known(&self) -> bool {
        self.count_unknown_cards() == 0
    }

    /// Returns whether the weight of a completion depends only on its ranks.
    pub(crate) fn is_suit_independent(&self) -> bool {
        self.range.as_ref().is_none_or(|range| self.draw_count == 0 && range.is_suit_independent())
    }

    pub(crate) fn count_completions(&self, live_cards: CardSet) -> f64 {
        let drawable_count = live_cards.len() - (self.count_unknown_cards() - self.draw_count);
        let hand_count = self.range.as_ref().map_or(1, LiveRange::len);
        hand_count as f64 * binomial(drawable_count, self.draw_count) as f64
    }

    /// Returns every completion from `live_cards`, without the known cards.
    pub(crate) fn list_completions(&self, live_cards: CardSet) -> Vec<WeightedHand> {
        let mut completions = Vec::with_capacity(self.count_completions(live_cards) as usize);
        self.for_each_completion(live_cards, |hand| completions.push(hand));
        completions
    }

    #[inline]
    pub(crate) fn for_each_completion(
        &self,
        live_cards: CardSet,
        mut visit: impl FnMut(WeightedHand),
    ) {
        let empty_hand = [WeightedHand { cards: CardSet::EMPTY, weight: 1.0 }];
        let range_hands = self.range.as_ref().map_or(&empty_hand[..], LiveRange::list_hands);
        if self.draw_count == 0 {
            return range_hands.iter().copied().for_each(visit);
        }
        for &WeightedHand { cards, weight } in range_hands {
            (live_cards - cards)
                .subsets(self.draw_count)
                .for_each(|drawn_cards| visit(WeightedHand { cards: cards | drawn_cards, weight }));
        }
    }

    /// Returns the minimum weight of a completion.
    pub(crate) fn get_min_weight(&self) -> f64 {
        self.range.as_ref().map_or(1.0, LiveRange::get_min_weight)
    }
}
