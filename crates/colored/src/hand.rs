//! A validated hand of five cards.

use core::{fmt, str::FromStr};

use cardfold_cards::{ColoredSet, ParseError};

use crate::{Score, lookup};

/// Five distinct colored cards.
///
/// ```
/// let hand: cardfold_colored::Hand = "R1 R2 R3 R5 B1".parse()?;
/// assert_eq!(hand.score().get(), 201);
/// # Ok::<(), cardfold_colored::HandError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(try_from = "ColoredSet", into = "ColoredSet"))]
pub struct Hand(ColoredSet);

/// An invalid hand or partial hand.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum HandError {
    /// The text is not a list of distinct cards.
    #[error(transparent)]
    Parse(#[from] ParseError),
    /// The card count is invalid. The field is the actual count.
    #[error("a hand needs 5 cards, not {0}")]
    Size(usize),
}

impl Hand {
    /// The number of cards in a hand.
    pub const SIZE: usize = 5;

    /// Creates a hand from `cards`.
    ///
    /// # Errors
    /// Returns [`HandError::Size`] unless `cards` has five cards.
    #[inline]
    pub const fn new(cards: ColoredSet) -> Result<Self, HandError> {
        if cards.len() == Self::SIZE { Ok(Self(cards)) } else { Err(HandError::Size(cards.len())) }
    }

    /// Returns the hand's cards.
    pub const fn cards(self) -> ColoredSet {
        self.0
    }

    /// Returns the hand's score.
    #[inline]
    pub const fn score(self) -> Score {
        lookup::look_up_score(self.0)
    }
}

impl FromStr for Hand {
    type Err = HandError;

    fn from_str(text: &str) -> Result<Self, HandError> {
        Self::new(text.parse()?)
    }
}

impl TryFrom<ColoredSet> for Hand {
    type Error = HandError;

    fn try_from(cards: ColoredSet) -> Result<Self, HandError> {
        Self::new(cards)
    }
}

impl From<Hand> for ColoredSet {
    fn from(hand: Hand) -> Self {
        hand.0
    }
}

impl fmt::Display for Hand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
