//! The stopping rule of a programming contest problem (SW Expert Academy 9778; COCI 2017/18,
//! "Cezar").
//!
//! There is one deck, and **an ace always counts 11**. The player stops if the remaining cards that
//! bust the hand are at least as many as those that do not.
//!
//! ```
//! use cardfold_blackjack::contest::FixedAceHand;
//! let hand = FixedAceHand::from_points([2, 2, 2, 7])?;
//! assert_eq!((hand.safe_cards(), hand.bust_cards()), (24, 24));
//! assert!(hand.should_stop());
//! # Ok::<(), cardfold_blackjack::contest::ContestError>(())
//! ```

use cardfold_cards::{Card, CardSet};

use crate::model::value::Value;

/// A hand from a single deck, in which an ace always counts 11.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FixedAceHand(CardSet);

/// The error for point values that are not cards of a single deck.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ContestError {
    /// No card has this point value.
    #[error("{0} is not a card value: the range is 2 to 11")]
    NoSuchCard(u64),
    /// The hand already contains every card with this point value.
    #[error("the deck has no more cards of value {0}")]
    NoneLeft(u64),
}

fn get_fixed_points(card: Card) -> u64 {
    match Value::from(card.rank()) {
        Value::Ace => 11,
        value => value.points().into(),
    }
}

impl FixedAceHand {
    /// Creates a hand from the `points` of its cards, each from 2 to 11.
    ///
    /// # Errors
    /// If a point value is out of range, or occurs more often than in one deck.
    pub fn from_points(points: impl IntoIterator<Item = u64>) -> Result<Self, ContestError> {
        points.into_iter().try_fold(Self::default(), Self::with_points)
    }

    /// Returns the hand after drawing a card with `points`.
    ///
    /// # Errors
    /// If `points` is out of range, or no such card remains.
    pub fn with_points(self, points: u64) -> Result<Self, ContestError> {
        if !(2..=11).contains(&points) {
            return Err(ContestError::NoSuchCard(points));
        }
        let card = (!self.0).iter().find(|&card| get_fixed_points(card) == points);
        Ok(Self(self.0.with(card.ok_or(ContestError::NoneLeft(points))?)))
    }

    /// Returns the sum of the points, which may exceed 21.
    pub fn sum(self) -> u64 {
        self.0.iter().map(get_fixed_points).sum()
    }

    /// Returns the number of remaining cards that keep the sum at 21 or less.
    pub fn safe_cards(self) -> usize {
        let sum = self.sum();
        (!self.0).iter().filter(|&card| sum + get_fixed_points(card) <= 21).count()
    }

    /// Returns the number of remaining cards that raise the sum above 21.
    pub fn bust_cards(self) -> usize {
        (!self.0).len() - self.safe_cards()
    }

    /// Returns whether the player stops, which includes a tie between bust cards and safe cards.
    pub fn should_stop(self) -> bool {
        self.bust_cards() >= self.safe_cards()
    }
}

impl From<CardSet> for FixedAceHand {
    fn from(cards: CardSet) -> Self {
        Self(cards)
    }
}
