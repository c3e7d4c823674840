//! A validated hand, whose evaluation cannot fail.

use core::{fmt, marker::PhantomData, str::FromStr};

use cardfold_cards::CardSet;

use super::value::ValueOf;
use crate::description::Explanation;
use crate::error::{HandError, require_deck, require_size};
use crate::rankings::ranking::Evaluator;
use crate::rankings::{EightOrBetter, High, Ranking};

/// A set of cards that is a valid hand in the ranking `R`.
///
/// ```
/// use cardfold_poker::{HandOf, rankings::Razz};
/// let hand: HandOf<Razz> = "Ah 2h 3h 4h 5h Kd Ks".parse()?;
/// assert_eq!(hand.value().to_string(), "five-four-three-two-ace low");
/// # Ok::<(), cardfold_poker::HandError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct HandOf<R>(CardSet, PhantomData<R>);

/// Five to seven distinct cards, of which the best five play.
pub type Hand = HandOf<High>;

impl<R: Ranking> HandOf<R> {
    #[inline]
    pub(crate) const fn new_unchecked(cards: CardSet) -> Self {
        Self(cards, PhantomData)
    }

    /// Creates a hand from `cards`.
    ///
    /// # Errors
    /// Returns an error if the card count is invalid, a card is not in the ranking's deck, or the
    /// cards do not meet its qualifier.
    #[inline]
    pub fn new(cards: CardSet) -> Result<Self, HandError> {
        require_size("a hand", cards.len(), R::SIZES)?;
        require_deck(cards, R::RULES.deck)?;
        if R::HAS_QUALIFIER && R::evaluate_cards(cards) == 0 {
            return Err(HandError::NoLow);
        }
        Ok(Self::new_unchecked(cards))
    }

    /// Returns all cards of the hand, including those that do not play.
    #[inline]
    pub const fn cards(self) -> CardSet {
        self.0
    }

    /// Evaluates the hand.
    #[inline(always)]
    #[doc(alias = "evaluate")]
    pub fn value(self) -> ValueOf<R> {
        ValueOf::new_unchecked(R::evaluate_cards(self.0))
    }

    /// Returns the hand's value with its best cards and a description.
    pub fn explain(self) -> Explanation {
        Explanation::new(R::RULES, self.value().get(), R::select_best_cards(self.0))
    }
}

impl Hand {
    /// Returns the same cards as an eight-or-better low, or `None` if they do not qualify.
    ///
    /// ```
    /// let hand: cardfold_poker::Hand = "Ah 2c 4d 7s 8s Kd Kh".parse()?;
    /// assert_eq!(hand.low().unwrap().value().to_string(), "eight-seven-four-two-ace low");
    /// # Ok::<(), cardfold_poker::HandError>(())
    /// ```
    #[inline]
    pub fn low(self) -> Option<HandOf<EightOrBetter>> {
        (EightOrBetter::evaluate_cards(self.0) != 0).then(|| HandOf::new_unchecked(self.0))
    }
}

impl<R: Ranking> ValueOf<R> {
    /// Returns a representative hand that has this value.
    #[doc(alias = "representative")]
    pub fn example(self) -> HandOf<R> {
        HandOf::new_unchecked(R::get_representative(self.get()))
    }
}

impl<R: Ranking> FromStr for HandOf<R> {
    type Err = HandError;

    fn from_str(text: &str) -> Result<Self, HandError> {
        Self::new(text.parse()?)
    }
}

impl<R: Ranking> TryFrom<CardSet> for HandOf<R> {
    type Error = HandError;

    fn try_from(cards: CardSet) -> Result<Self, HandError> {
        Self::new(cards)
    }
}

impl<R: Ranking> From<HandOf<R>> for CardSet {
    fn from(hand: HandOf<R>) -> Self {
        hand.0
    }
}

impl<R: Ranking> fmt::Display for HandOf<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl<R: Ranking> fmt::Debug for HandOf<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.0, f)
    }
}
