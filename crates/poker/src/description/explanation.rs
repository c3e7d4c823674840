//! A hand's value with its best cards.

use core::fmt;

use cardfold_cards::{Card, CardSet};

use crate::rankings::category::Category;
use crate::rankings::rules::Rules;
use crate::rankings::shape::Shape;

/// A hand's value and the cards that play. It displays as a description.
///
/// ```
/// use cardfold_poker::Hand;
/// let jack_kicker = "Kh Kd 8s 8c Jd 3c 2c".parse::<Hand>()?.explain();
/// let nine_kicker = "Kh Kd 8s 8c 9d 3c 2c".parse::<Hand>()?.explain();
/// assert_eq!(jack_kicker.to_string(), "two pair, kings and eights, jack kicker");
/// let reason = jack_kicker.versus(&nine_kicker).unwrap();
/// assert_eq!(reason.to_string(), "the kicker decides: jack beats nine");
/// # Ok::<(), cardfold_poker::HandError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Explanation {
    value: u16,
    shape: Shape,
}

impl Explanation {
    /// Creates the explanation of `best_cards`, which must have `value` under `rules`.
    pub(crate) fn new(rules: &'static Rules, value: u16, best_cards: CardSet) -> Self {
        Self { value, shape: Shape::from_best_cards(rules, best_cards) }
    }

    /// Returns the hand's value in its own ranking.
    pub const fn value(&self) -> u16 {
        self.value
    }

    /// Returns the hand's category, or `None` in badugi.
    pub const fn category(&self) -> Option<Category> {
        self.shape.category()
    }

    /// Returns the cards that play, in tie-break order.
    pub fn best(&self) -> &[Card] {
        self.shape.best()
    }

    /// Returns the category and the cards, without the value.
    pub const fn shape(&self) -> &Shape {
        &self.shape
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.shape.fmt(f)
    }
}
