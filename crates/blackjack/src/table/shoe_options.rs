//! The user's description of a shoe, shared by the CLI and the Python package.

use cardfold_cards::ShoeCard;

use super::decks::Decks;
use super::shoe::Shoe;
use crate::error::Error;

/// A shoe before any card is dealt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ShoeSource {
    /// Full decks, which also limit the copies of each suited card and face card.
    Decks(Decks),
    /// Any composition, or the infinite shoe. Only the count of each value is checked.
    Counts(Shoe),
}

impl Default for ShoeSource {
    /// Returns six decks.
    fn default() -> Self {
        Self::Decks(Decks::new(6).expect("6 is a valid deck count"))
    }
}

/// A shoe and the cards that have been dealt from it.
///
/// ```
/// use cardfold_blackjack::{Decks, ShoeOptions, ShoeSource, cards::parse_shoe_cards};
/// let options = ShoeOptions::new(ShoeSource::Decks(Decks::new(1)?), parse_shoe_cards("5h K")?)?;
/// assert_eq!(options.build_shoe(&[])?.size(), 50);
/// assert!(options.build_shoe(&parse_shoe_cards("5h")?).is_err());
/// # Ok::<(), cardfold_blackjack::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ShoeOptions {
    source: ShoeSource,
    seen_cards: Vec<ShoeCard>,
    remaining_shoe: Shoe,
}

impl ShoeOptions {
    /// Describes the shoe `source` after `seen_cards` have been dealt.
    ///
    /// # Errors
    /// If `source` does not contain `seen_cards`, or contains nothing else.
    pub fn new(source: ShoeSource, seen_cards: Vec<ShoeCard>) -> Result<Self, Error> {
        let full_shoe = match source {
            ShoeSource::Counts(shoe) => shoe,
            ShoeSource::Decks(decks) => {
                decks.require(&seen_cards)?;
                decks.shoe()
            }
        };
        let remaining_shoe = full_shoe.without(seen_cards.iter().copied())?;
        Ok(Self { source, seen_cards, remaining_shoe })
    }

    /// Returns the shoe without the seen cards. It still contains `visible_cards`, the player's
    /// cards and the up card of the current round.
    ///
    /// # Errors
    /// If the seen cards and `visible_cards` together exceed the decks.
    pub fn build_shoe(&self, visible_cards: &[ShoeCard]) -> Result<Shoe, Error> {
        if let ShoeSource::Decks(decks) = self.source {
            decks.require(&[&self.seen_cards, visible_cards].concat())?;
        }
        Ok(self.remaining_shoe)
    }

    /// Checks that no card has been seen, since a running count starts at the shuffle.
    ///
    /// # Errors
    /// If there are seen cards.
    pub fn require_no_seen_cards(&self) -> Result<(), Error> {
        if self.seen_cards.is_empty() { Ok(()) } else { Err(Error::SeenCardsWithCount) }
    }
}
