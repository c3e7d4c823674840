//! The equivalence class of five-card hands that share a value.

use cardfold_cards::{CardSet, Rank, binomial};

use super::value::Value;
use crate::description::Explanation;
use crate::rankings::category::Category;

/// The five-card hands that have one value, and their position among all five-card hands.
///
/// ```
/// use cardfold_poker::{Class, Value};
/// let class = Class::of(Value::new(7452)?);
/// assert_eq!(class.example.to_string(), "four of a kind, aces, king kicker");
/// assert_eq!((class.hands, class.better), (4, 40));
/// # Ok::<(), cardfold_poker::ValueOutOfRange>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
#[doc(alias = "EquivalenceClass")]
pub struct Class {
    /// A representative hand.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub example: Explanation,
    /// The number of five-card hands with this value.
    pub hands: u32,
    /// The number of five-card hands with a lower value.
    pub worse: u32,
    /// The number of five-card hands with a higher value.
    pub better: u32,
    /// The fraction of all five-card hands with a lower value, from 0 to 1.
    pub beats: f64,
}

impl Class {
    /// Returns the class of `value`.
    #[doc(alias = "from_value")]
    pub fn of(value: Value) -> Self {
        let (mut worse_count, mut better_count) = (0, 0);
        for category in Category::ALL {
            let values = category.values();
            let hands_per_value = count_suit_assignments(*values.start());
            let (min_value, max_value) = (values.start().get(), values.end().get());
            let lower_value_count = value.get().clamp(min_value, max_value + 1) - min_value;
            let higher_value_count = max_value - value.get().clamp(min_value - 1, max_value);
            worse_count += hands_per_value * u32::from(lower_value_count);
            better_count += hands_per_value * u32::from(higher_value_count);
        }
        Self {
            example: value.example().explain(),
            hands: count_suit_assignments(value),
            worse: worse_count,
            better: better_count,
            beats: f64::from(worse_count) / binomial(CardSet::FULL.len(), 5) as f64,
        }
    }
}

/// Returns the number of five-card hands with `value`, which is constant within a category.
fn count_suit_assignments(value: Value) -> u32 {
    const FLUSH_COUNT: u32 = 4;
    let cards = value.example().cards();
    let count_suit_choices = |rank| binomial(4, (cards & CardSet::of_rank(rank)).len()) as u32;
    let assignment_count: u32 = Rank::ALL.into_iter().map(count_suit_choices).product();
    match value.category() {
        Category::Flush | Category::StraightFlush => FLUSH_COUNT,
        Category::HighCard | Category::Straight => assignment_count - FLUSH_COUNT,
        _ => assignment_count,
    }
}
