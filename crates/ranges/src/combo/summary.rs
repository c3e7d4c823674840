//! The size of a two-card range before and after card removal.

use super::range::Range;
use crate::cards::{CardSet, binomial};
use crate::error::{RangeError, RangeErrorKind};
use crate::poker::Game;

/// The size of a [`Range`] before and after blocked combos are removed.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct RangeSummary {
    /// The number of unblocked combos.
    pub combos: usize,
    /// The total weight of the unblocked combos.
    pub weight: f64,
    /// `weight` divided by the number of combos in the game's deck.
    pub share: f64,
    /// The range before blocked combos are removed. It is serialized as text.
    pub text: Range,
    /// The number of combos, including blocked ones.
    pub combos_before_blockers: usize,
    /// The total weight, including blocked combos.
    pub weight_before_blockers: f64,
    /// `weight_before_blockers` divided by the number of combos in the game's deck.
    pub share_before_blockers: f64,
    /// The board and the dead cards.
    pub blockers: CardSet,
    /// The unblocked combos. They are serialized as a map from combo to weight.
    #[cfg_attr(feature = "serde", serde(serialize_with = "serialize_weight_map"))]
    pub hands: Range,
}

impl Range {
    /// Returns the range's size with and without the combos that `board` and `dead` block.
    ///
    /// ```
    /// use cardfold_ranges::{Range, cards::CardSet, poker::Game};
    /// let summary = "KK+".parse::<Range>()?.summary(Game::Holdem, "Ah7d2c".parse()?, CardSet::EMPTY)?;
    /// assert_eq!((summary.combos_before_blockers, summary.combos), (12, 9));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If `board` or `dead` is invalid for `game`, or every combo is blocked.
    pub fn summary(
        &self,
        game: Game,
        board: CardSet,
        dead: CardSet,
    ) -> Result<RangeSummary, RangeError> {
        let make_error = |error| RangeError::new(RangeErrorKind::Table(error), &self.to_string());
        let live_cards = game.unseen(board, dead).map_err(make_error)?;
        let hands = if self.is_empty() { Self::empty() } else { self.without(!live_cards)? };
        let deck_combo_count = binomial(game.deck().len(), 2) as f64;
        Ok(RangeSummary {
            combos: hands.len(),
            weight: hands.total_weight(),
            share: hands.total_weight() / deck_combo_count,
            text: self.clone(),
            combos_before_blockers: self.len(),
            weight_before_blockers: self.total_weight(),
            share_before_blockers: self.total_weight() / deck_combo_count,
            blockers: board | dead,
            hands,
        })
    }
}

#[cfg(feature = "serde")]
fn serialize_weight_map<S: serde::Serializer>(
    range: &Range,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let entries = range.hands().map(|hand| (hand.cards.to_string().replace(' ', ""), hand.weight));
    serializer.collect_map(entries.collect::<std::collections::BTreeMap<_, _>>())
}
