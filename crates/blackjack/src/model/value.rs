//! The point value of a card.

use std::{fmt, str::FromStr};

use cardfold_cards::{ParseError, Rank, ShoeCard};

/// The point value of a card. Tens and face cards share one value, and an ace counts 1 or 11.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(missing_docs, reason = "the variant names are self-explanatory")]
pub enum Value {
    Ace,
    Two,
    Three,
    Four,
    Five,
    Six,
    Seven,
    Eight,
    Nine,
    Ten,
}

impl Value {
    /// All values in ascending order, with the ace first.
    pub const ALL: [Self; 10] = {
        use Value::{Ace, Eight, Five, Four, Nine, Seven, Six, Ten, Three, Two};
        [Ace, Two, Three, Four, Five, Six, Seven, Eight, Nine, Ten]
    };

    /// All values in the column order of a strategy chart, from the two to the ace.
    pub const ACE_LAST: [Self; 10] = {
        let [ace, two, three, four, five, six, seven, eight, nine, ten] = Self::ALL;
        [two, three, four, five, six, seven, eight, nine, ten, ace]
    };

    /// Returns the value with `points`, which must be in `1..=10`.
    pub(crate) const fn from_points(points: u8) -> Self {
        Self::ALL[points as usize - 1]
    }

    /// Returns the points, counting the ace as 1.
    pub const fn points(self) -> u8 {
        self as u8 + 1
    }

    /// Returns `A`, `2` to `9`, or `T`.
    pub const fn symbol(self) -> char {
        b"A23456789T"[self as usize] as char
    }

    /// Returns the value that completes a blackjack with this one, if there is one.
    pub(crate) const fn get_blackjack_complement(self) -> Option<Self> {
        match self {
            Self::Ace => Some(Self::Ten),
            Self::Ten => Some(Self::Ace),
            _ => None,
        }
    }
}

impl From<Rank> for Value {
    fn from(rank: Rank) -> Self {
        if rank == Rank::Ace { Self::Ace } else { Self::ALL[(rank.index() + 1).min(9)] }
    }
}

impl From<ShoeCard> for Value {
    fn from(card: ShoeCard) -> Self {
        card.rank.into()
    }
}

impl FromStr for Value {
    type Err = ParseError;

    /// Parses one card, with or without its suit. The ace may also be `1` or `11`.
    fn from_str(text: &str) -> Result<Self, ParseError> {
        match text.trim() {
            "1" | "11" => Ok(Self::Ace),
            _ => text.parse::<Rank>().map(Self::from),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.symbol().fmt(f)
    }
}
