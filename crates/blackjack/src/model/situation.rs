//! The input of a single-hand query.

use super::total::Total;
use super::value::Value;

/// A player's hand and the dealer's up card.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Situation {
    pub(crate) cards: Vec<Value>,
    pub(crate) up: Value,
    /// The player's number of hands, if this hand comes from a split.
    pub(crate) split_hand_count: Option<u8>,
}

impl Situation {
    /// Creates a situation from the player's `cards` and the dealer's `up` card, as [`Value`]s or
    /// ranks.
    pub fn new(cards: impl IntoIterator<Item: Into<Value>>, up: impl Into<Value>) -> Self {
        Self {
            cards: cards.into_iter().map(Into::into).collect(),
            up: up.into(),
            split_hand_count: None,
        }
    }

    /// Marks the hand's first card as split, with `hand_count` hands on the table.
    ///
    /// The pair cards of the other hands are removed from the shoe. Remove the cards that those
    /// hands drew with [`Shoe::without`](crate::Shoe::without).
    #[must_use]
    pub fn after_split(self, hand_count: u8) -> Self {
        Self { split_hand_count: Some(hand_count), ..self }
    }

    /// Returns the hand's total.
    pub fn total(&self) -> Total {
        Total::of(self.cards.iter().copied())
    }
}
