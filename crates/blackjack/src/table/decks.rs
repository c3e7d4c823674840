//! Full decks, which limit each suit and face card as well as each value.

use cardfold_cards::{Rank, ShoeCard, Suit};
use rustc_hash::FxHashMap;

use super::shoe::Shoe;
use crate::error::Error;

/// The number of full decks in a shoe.
///
/// ```
/// use cardfold_blackjack::{Decks, cards::parse_shoe_cards};
/// let seen = parse_shoe_cards("5h 5h")?;
/// assert!(Decks::new(1)?.require(&seen).is_err());
///
/// let decks = Decks::new(2)?;
/// decks.require(&seen)?;
/// assert_eq!(decks.shoe().without(seen)?.size(), 102);
/// # Ok::<(), cardfold_blackjack::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Decks {
    deck_count: u32,
    shoe: Shoe,
}

impl Decks {
    /// Creates `deck_count` decks.
    ///
    /// # Errors
    /// If `deck_count` is 0, or above [`Shoe::MAX_DECKS`].
    pub fn new(deck_count: u32) -> Result<Self, Error> {
        Ok(Self { deck_count, shoe: Shoe::of_decks(deck_count)? })
    }

    /// Returns the number of decks.
    pub const fn get(self) -> u32 {
        self.deck_count
    }

    /// Returns the shoe before any card is dealt.
    pub const fn shoe(self) -> Shoe {
        self.shoe
    }

    /// Checks that the decks contain all of `cards`. Pass every known card together: the player's,
    /// the up card and the seen cards. A ten without a suit represents any ten-valued card.
    ///
    /// # Errors
    /// If a card, a rank or a value occurs more often in `cards` than in the decks.
    #[doc(alias = "validate_cards")]
    pub fn require(self, cards: &[ShoeCard]) -> Result<(), Error> {
        let mut copy_counts = FxHashMap::default();
        let mut add_copy = |card: ShoeCard, max_copy_count: u32| {
            let copy_count = copy_counts.entry(card).or_insert(0);
            *copy_count += 1;
            match *copy_count > max_copy_count {
                true => Err(Error::NotInDecks { card, held: max_copy_count }),
                false => Ok(()),
            }
        };
        let copies_per_rank = self.deck_count * Suit::ALL.len() as u32;
        for &card in cards {
            if card.suit.is_some() {
                add_copy(card, self.deck_count)?;
            }
            if card.rank != Rank::Ten {
                add_copy(ShoeCard { suit: None, ..card }, copies_per_rank)?;
            }
        }
        match self.shoe.without(cards.iter().copied()) {
            // Listing every card of the decks is valid, although it leaves an empty shoe.
            Ok(_) | Err(Error::ShoeSize { .. }) => Ok(()),
            Err(error) => Err(error),
        }
    }
}
