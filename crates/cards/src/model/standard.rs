//! The 52-card deck.

use super::deck::{Deck, LANE_BITS, define_symbol_enum};
use super::notation::Symbols;
use super::set::LANE_LOW_BITS;
use crate::{CardOf, SetOf};

/// The 52-card deck.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Standard;

/// A card of the 52-card deck.
///
/// ```
/// use cardfold_cards::{Card, Rank, Suit};
/// assert_eq!("10♥".parse(), Ok(Card::new(Rank::Ten, Suit::Hearts)));
/// ```
pub type Card = CardOf<Standard>;

/// A set of cards of the 52-card deck.
///
/// ```
/// use cardfold_cards::CardSet;
/// let hole: CardSet = "AhKh".parse()?;
/// assert_eq!((CardSet::FULL - hole).len(), 50);
/// # Ok::<(), cardfold_cards::ParseError>(())
/// ```
pub type CardSet = SetOf<Standard>;

define_symbol_enum! {
    /// The rank of a [`Card`]. The ace is the highest.
    Rank, Standard::RANK_SYMBOLS,
    [Two "two", Three "three", Four "four", Five "five", Six "six", Seven "seven", Eight "eight",
     Nine "nine", Ten "ten", Jack "jack", Queen "queen", King "king", Ace "ace"]
}

define_symbol_enum! {
    /// The suit of a [`Card`].
    Suit, Standard::SUIT_SYMBOLS,
    [Clubs "clubs", Diamonds "diamonds", Hearts "hearts", Spades "spades"]
}

impl Deck for Standard {
    const RANKS: u8 = 13;
}

impl Symbols for Standard {
    const RANK_SYMBOLS: &'static [u8] = b"23456789TJQKA";
    const SUIT_SYMBOLS: &'static [u8; 4] = b"cdhs";
    const IS_SUIT_FIRST: bool = false;
}

impl Card {
    /// Creates the card with this `rank` and `suit`.
    #[inline]
    pub const fn new(rank: Rank, suit: Suit) -> Self {
        Self::from_valid_index(suit as u8 * LANE_BITS + rank as u8)
    }

    /// Returns the rank.
    #[inline]
    pub const fn rank(self) -> Rank {
        Rank::ALL[self.rank_index()]
    }

    /// Returns the suit.
    #[inline]
    pub const fn suit(self) -> Suit {
        Suit::ALL[self.suit_index()]
    }
}

impl CardSet {
    /// Returns the four cards of `rank`.
    #[doc(alias = "from_rank")]
    #[inline]
    pub const fn of_rank(rank: Rank) -> Self {
        Self::from_valid_bits(LANE_LOW_BITS << rank.index())
    }

    /// Returns the 13 cards of `suit`.
    #[doc(alias = "from_suit")]
    #[inline]
    pub const fn of_suit(suit: Suit) -> Self {
        Self::from_valid_bits(((1 << Standard::RANKS) - 1) << (suit as u8 * LANE_BITS))
    }
}
