//! Errors of canonicalization and indexing.

use crate::Card;

/// An invalid hand, index or deck in [`symmetry`](super).
///
/// ```
/// # use cardfold_cards::symmetry::Canonical;
/// let error = Canonical::of(["AhKh".parse()?, "Kh7d2c".parse()?]).unwrap_err();
/// assert_eq!(error.to_string(), "Kh is dealt in two rounds");
/// # Ok::<(), cardfold_cards::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SymmetryError {
    /// The deck is not exactly the cards from some rank to the aces.
    #[error("a deck must contain every card from its lowest rank up to the aces")]
    Deck,
    /// The total of the round sizes exceeds [`MAX_CARDS`](super::MAX_CARDS) or the size of the
    /// deck.
    #[error("the rounds may have {allowed} cards in all, not {found}")]
    TooManyCards {
        /// The total of the round sizes.
        found: usize,
        /// The minimum of [`MAX_CARDS`](super::MAX_CARDS) and the size of the deck.
        allowed: usize,
    },
    /// A round has the wrong number of cards.
    #[error("round {} needs {expected} cards, not {found}", .round + 1)]
    Size {
        /// The round's index, from 0. The message counts from 1.
        round: usize,
        /// The actual card count.
        found: usize,
        /// The expected card count.
        expected: usize,
    },
    /// This card is in two rounds.
    #[error("{0} is dealt in two rounds")]
    Repeated(Card),
    /// This card is not in the deck.
    #[error("{0} is not in the deck")]
    NotInDeck(Card),
    /// The index is out of range.
    #[error("index {index} is not below {count}, the number of hands")]
    OutOfRange {
        /// The invalid index.
        index: u64,
        /// The number of valid indices.
        count: u64,
    },
}
