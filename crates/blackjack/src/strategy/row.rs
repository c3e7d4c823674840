//! The rows of a chart.

use std::fmt;
use std::ops::RangeInclusive;

use crate::model::total::Total;
use crate::model::value::Value;

/// The hands of one chart row. It displays and serializes as `16`, `A,7` or `8,8`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum RowHand {
    /// A hard total.
    Hard(u8),
    /// The soft total of an ace and this card. `Soft(Ace)` is an unsplit soft 12, and displays so.
    Soft(Value),
    /// A pair of this card.
    Pair(Value),
}

impl RowHand {
    /// Returns the row of a two-card hand.
    pub(crate) fn from_cards(cards: [Value; 2]) -> Self {
        if cards[0] == cards[1] { Self::Pair(cards[0]) } else { Self::from_total(Total::of(cards)) }
    }

    /// Returns the row of `total`, which must come from at least two cards.
    #[inline]
    pub(crate) fn from_total(total: Total) -> Self {
        match total.is_soft() {
            true => Self::Soft(Value::from_points(total.hard_points - 1)),
            false => Self::Hard(total.hard_points),
        }
    }

    /// Returns the soft row with `points`, or `None` if they are outside `12..=21`.
    pub(crate) fn from_soft_points(points: u8) -> Option<Self> {
        (12..=21).contains(&points).then(|| Self::Soft(Value::from_points(points - 11)))
    }

    /// Returns the row that applies if a pair is not split. Other rows are unchanged.
    pub(crate) fn to_total_row(self) -> Self {
        match self {
            Self::Pair(card) => Self::from_total(Total::of([card; 2])),
            total_row => total_row,
        }
    }

    pub(crate) fn to_points(self) -> u8 {
        match self {
            Self::Hard(points) => points,
            Self::Soft(card) => 11 + card.points(),
            Self::Pair(card) => Total::of([card; 2]).points(),
        }
    }

    pub(crate) const fn is_pair(self) -> bool {
        matches!(self, Self::Pair(_))
    }
}

impl fmt::Display for RowHand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Hard(points) => points.fmt(f),
            Self::Soft(Value::Ace) => f.pad("soft 12"),
            Self::Soft(card) => f.pad(&format!("A,{card}")),
            Self::Pair(card) => f.pad(&format!("{card},{card}")),
        }
    }
}

/// A row of a chart, optionally restricted to one number of cards. It displays and parses as `16`,
/// `A,7`, `8,8`, `16 (4 cards)` or `soft 18 (4 cards)`.
///
/// ```
/// use cardfold_blackjack::{RowHand, RowLabel};
/// assert_eq!("16 (4 cards)".parse(), Ok(RowLabel { hand: RowHand::Hard(16), card_count: Some(4) }));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RowLabel {
    /// The total or the pair.
    pub hand: RowHand,
    /// The exact number of cards, from 3 to 6. With `None`, the row applies to every hand that has
    /// no such row.
    pub card_count: Option<u8>,
}

impl RowLabel {
    /// The card counts that can have rows. The largest Charlie makes its last decision on 6 cards.
    pub(crate) const CARD_COUNTS: RangeInclusive<u8> = 3..=6;
}

impl From<RowHand> for RowLabel {
    fn from(hand: RowHand) -> Self {
        Self { hand, card_count: None }
    }
}

impl fmt::Display for RowLabel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.hand, self.card_count) {
            (hand, None) => hand.fmt(f),
            (hand @ RowHand::Soft(_), Some(card_count)) => {
                f.pad(&format!("soft {} ({card_count} cards)", hand.to_points()))
            }
            (hand, Some(card_count)) => f.pad(&format!("{hand} ({card_count} cards)")),
        }
    }
}
