//! The hard or soft total of a hand.

use std::fmt;

use super::value::Value;

/// The total of a hand. It displays as "soft 17" or "hard 12".
///
/// ```
/// use cardfold_blackjack::{Total, Value::{Ace, Five}};
/// assert_eq!(Total::of([Five, Ace, Ace, Five]).to_string(), "hard 12");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Total {
    /// The points with every ace counted as 1.
    pub(crate) hard_points: u8,
    is_soft: bool,
}

impl Total {
    /// Returns the total of `cards`, given as [`Value`]s or ranks.
    #[doc(alias = "from_cards")]
    pub fn of(cards: impl IntoIterator<Item: Into<Value>>) -> Self {
        cards.into_iter().map(Into::into).fold(Self::default(), Self::with)
    }

    /// Returns the total after drawing `card`.
    #[must_use]
    pub fn with(self, card: Value) -> Self {
        let hard_points = self.hard_points.saturating_add(card.points());
        Self { hard_points, is_soft: (self.is_soft || card == Value::Ace) && hard_points <= 11 }
    }

    /// Returns whether an ace counts 11.
    pub const fn is_soft(self) -> bool {
        self.is_soft
    }

    /// Returns whether the total exceeds 21.
    pub const fn is_bust(self) -> bool {
        self.hard_points > 21
    }

    /// Returns the points, counting one ace as 11 if that does not bust the hand.
    pub const fn points(self) -> u8 {
        if self.is_soft() { self.hard_points + 10 } else { self.hard_points }
    }
}

impl fmt::Display for Total {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", if self.is_soft() { "soft" } else { "hard" }, self.points())
    }
}
