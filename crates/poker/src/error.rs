//! The error type for invalid hands, and the checks that return it.

use core::{fmt, ops::RangeInclusive};

use cardfold_cards::{Card, CardSet, ParseError};

/// The reason that cards are not a valid hand or board of a game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum HandError {
    /// The text does not parse as cards.
    #[error(transparent)]
    Parse(#[from] ParseError),
    /// The card count is outside the allowed range.
    #[error("{part} needs {} cards, not {actual}", format_range(.allowed))]
    Size {
        /// The subject of the message, such as "a hand".
        part: &'static str,
        /// The card count.
        actual: usize,
        /// The allowed card counts.
        allowed: RangeInclusive<usize>,
    },
    /// This card is a duplicate.
    #[error("{0} appears twice, and the deck has only one of each card")]
    Repeated(Card),
    /// This card is not in the game's deck.
    #[error("{0} is not in the short deck, which has only sixes and higher")]
    NotInDeck(Card),
    /// Four or more hole cards were given with a board, in a game other than Omaha.
    #[error("four or more hole cards with a board are an Omaha hand: set the game to omaha")]
    OmahaHand,
    /// A board was given in the named game, which has none.
    #[error("{0} has no board: each player has only their own cards")]
    NoBoard(&'static str),
    /// A prepared board was requested for the named game, which is not a Hold'em variant.
    #[error("a prepared board is for Hold'em and short deck, not {0}")]
    NotLikeHoldem(&'static str),
    /// The cards do not qualify as an eight-or-better low.
    #[error("a low needs five different ranks of eight or less")]
    NoLow,
}

/// Formats `range` as "5 to 7", or as "5" if it has one element.
fn format_range(range: &RangeInclusive<usize>) -> impl fmt::Display {
    fmt::from_fn(|f| match (range.start(), range.end()) {
        (min, max) if min == max => write!(f, "{min}"),
        (min, max) => write!(f, "{min} to {max}"),
    })
}

/// Returns an error about `part` unless the card count `actual` is in `allowed`.
#[inline]
pub(crate) fn require_size(
    part: &'static str,
    actual: usize,
    allowed: RangeInclusive<usize>,
) -> Result<(), HandError> {
    if allowed.contains(&actual) { Ok(()) } else { Err(HandError::Size { part, actual, allowed }) }
}

/// Returns an error unless `cards` is a subset of `deck`.
#[inline(always)]
pub(crate) fn require_deck(cards: CardSet, deck: CardSet) -> Result<(), HandError> {
    // The compiler cannot prove that every set is a subset of the full deck.
    if deck == CardSet::FULL {
        return Ok(());
    }
    (cards - deck).iter().next().map_or(Ok(()), |card| Err(HandError::NotInDeck(card)))
}

/// Returns the first duplicate in `cards`, which must contain one.
///
/// It returns a `Card` instead of a `HandError` to keep the code size of the caller's loop small.
#[cold]
#[inline(never)]
pub(crate) fn find_first_duplicate(cards: &[Card]) -> Card {
    let mut visited_cards = CardSet::EMPTY;
    let duplicate = cards.iter().find(|&&card| !visited_cards.insert(card));
    *duplicate.expect("the caller detected a duplicate card")
}
