//! The 36-card deck of four colors and nine numbers.

use super::deck::{Deck, LANE_BITS, define_symbol_enum};
use super::notation::Symbols;
use crate::{CardOf, SetOf};

/// The 36-card deck of four colors and nine numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Colored;

/// A card of the colored deck.
///
/// ```
/// use cardfold_cards::{Color, ColoredCard, Number};
/// assert_eq!("b3".parse(), Ok(ColoredCard::new(Color::Blue, Number::Three)));
/// ```
pub type ColoredCard = CardOf<Colored>;

/// A set of cards of the colored deck. Combining it with a 52-card set does not compile:
///
/// ```compile_fail
/// use cardfold_cards::{CardSet, ColoredSet};
/// let _ = CardSet::FULL | ColoredSet::FULL;
/// ```
pub type ColoredSet = SetOf<Colored>;

define_symbol_enum! {
    /// The number on a [`ColoredCard`], which is its rank.
    Number, Colored::RANK_SYMBOLS,
    [One "one", Two "two", Three "three", Four "four", Five "five", Six "six", Seven "seven",
     Eight "eight", Nine "nine"]
}

define_symbol_enum! {
    /// The color of a [`ColoredCard`], which is its suit.
    Color, Colored::SUIT_SYMBOLS,
    [Red "red", Blue "blue", Yellow "yellow", Green "green"]
}

impl Deck for Colored {
    const RANKS: u8 = 9;
}

impl Symbols for Colored {
    const RANK_SYMBOLS: &'static [u8] = b"123456789";
    const SUIT_SYMBOLS: &'static [u8; 4] = b"RBYG";
    const IS_SUIT_FIRST: bool = true;
}

impl Number {
    /// Returns the numeric value, from 1 to 9.
    pub const fn get(self) -> u8 {
        self as u8 + 1
    }
}

impl ColoredCard {
    /// Creates the card with this `color` and `number`.
    pub const fn new(color: Color, number: Number) -> Self {
        Self::from_valid_index(color as u8 * LANE_BITS + number as u8)
    }

    /// Returns the color.
    pub const fn color(self) -> Color {
        Color::ALL[self.suit_index()]
    }

    /// Returns the number.
    pub const fn number(self) -> Number {
        Number::ALL[self.rank_index()]
    }
}
