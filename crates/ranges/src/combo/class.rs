//! The 169 starting hands.

use std::{fmt, str::FromStr};

use crate::cards::{Card, CardSet, Rank, Suit};
use crate::error::{RangeError, RangeErrorKind};

/// A starting hand class, such as `QQ`, `AKs` or `T9o`: one cell of the 13 by 13 grid.
///
/// ```
/// use cardfold_ranges::HandClass;
/// let ace_king = HandClass::grid()[0][1];
/// assert_eq!((ace_king.to_string(), ace_king.combos().count()), ("AKs".into(), 4));
/// assert_eq!("kas".parse(), Ok(ace_king));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct HandClass {
    high_rank: Rank,
    low_rank: Rank,
    is_suited: bool,
}

impl HandClass {
    /// Creates the class of two ranks in either order. `is_suited` is ignored for a pair.
    pub(super) fn new(first_rank: Rank, second_rank: Rank, is_suited: bool) -> Self {
        Self {
            high_rank: first_rank.max(second_rank),
            low_rank: first_rank.min(second_rank),
            is_suited: is_suited && first_rank != second_rank,
        }
    }

    /// Returns the class of `combo`, or `None` if it does not have two cards.
    ///
    /// ```
    /// let class = cardfold_ranges::HandClass::of("9h Th".parse()?).unwrap();
    /// assert_eq!(class.to_string(), "T9s");
    /// # Ok::<(), cardfold_ranges::cards::ParseError>(())
    /// ```
    #[doc(alias = "from_combo")]
    pub fn of(combo: CardSet) -> Option<Self> {
        let first_card = combo.iter().next()?;
        let last_card = combo.iter().next_back()?;
        let is_suited = first_card.suit() == last_card.suit();
        (combo.len() == 2).then(|| Self::new(first_card.rank(), last_card.rank(), is_suited))
    }

    /// Returns the two ranks, the higher first.
    pub const fn ranks(self) -> [Rank; 2] {
        [self.high_rank, self.low_rank]
    }

    /// Returns whether both cards have the same suit.
    pub const fn is_suited(self) -> bool {
        self.is_suited
    }

    /// Returns the standard grid: aces first, pairs on the diagonal, and suited hands above it.
    pub fn grid() -> [[Self; 13]; 13] {
        let mut ranks = Rank::ALL;
        ranks.reverse();
        ranks.map(|row| ranks.map(|column| Self::new(row, column, row > column)))
    }

    /// Returns the combos of the class: 6 for a pair, 4 if suited and 12 if offsuit.
    pub fn combos(self) -> impl Iterator<Item = CardSet> + Clone {
        let is_pair = self.high_rank == self.low_rank;
        Suit::ALL.into_iter().flat_map(move |high_suit| {
            let is_in_class = move |&low_suit: &Suit| match is_pair {
                true => high_suit > low_suit,
                false => (high_suit == low_suit) == self.is_suited,
            };
            let high_card = CardSet::from(Card::new(self.high_rank, high_suit));
            let low_suits = Suit::ALL.into_iter().filter(is_in_class);
            low_suits.map(move |low_suit| high_card.with(Card::new(self.low_rank, low_suit)))
        })
    }
}

impl fmt::Display for HandClass {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let suffix = match self.is_suited {
            _ if self.high_rank == self.low_rank => "",
            true => "s",
            false => "o",
        };
        formatter.pad(&format!("{}{}{suffix}", self.high_rank, self.low_rank))
    }
}

impl FromStr for HandClass {
    type Err = RangeError;

    /// Parses a pair, or two ranks followed by `s` or `o`, ignoring case.
    fn from_str(text: &str) -> Result<Self, RangeError> {
        let make_error = |kind| RangeError::new(kind, text);
        let name = text.trim().to_ascii_uppercase().replace("10", "T");
        let mut symbols = name.chars();
        let mut parse_rank = || {
            let rank = symbols.next().and_then(Rank::from_symbol);
            rank.ok_or_else(|| make_error(RangeErrorKind::NotAHand))
        };
        let (first_rank, second_rank) = (parse_rank()?, parse_rank()?);
        let is_pair = first_rank == second_rank;
        match symbols.as_str() {
            "" if !is_pair => {
                Err(make_error(RangeErrorKind::Ambiguous(format!("{name}s"), format!("{name}o"))))
            }
            "S" if !is_pair => Ok(Self::new(first_rank, second_rank, true)),
            "" | "O" => Ok(Self::new(first_rank, second_rank, false)),
            _ => Err(make_error(RangeErrorKind::NotAHand)),
        }
    }
}
