//! Set operations on two-card ranges.

use std::ops::{BitAnd, BitOr, Not, Sub};

use super::range::Range;
use crate::algebra::{SetOperation, flush_to_zero};
use crate::cards::CardSet;
use crate::error::{RangeError, RangeErrorKind};
use crate::syntax::weight::validate_weight;

impl Range {
    fn apply_operation(&self, operation: SetOperation, other: &Self) -> Self {
        let left_weights = self.weights();
        let right_weights = other.weights();
        Self::from_weight_fn(|index| {
            operation.combine_weights(left_weights[index], right_weights[index])
        })
    }

    /// Returns the combos of either range, each with the larger of its weights.
    ///
    /// ```
    /// use cardfold_ranges::Range;
    /// let (pairs, premiums): (Range, Range) = ("TT+:0.5".parse()?, "QQ+,AK".parse()?);
    /// assert_eq!(pairs.union(&premiums).to_string(), "QQ+,AK,JJ-TT:0.5");
    /// assert_eq!((&pairs & &premiums).to_string(), "QQ+:0.5");
    /// assert_eq!((&premiums - &pairs).to_string(), "AK,QQ+:0.5");
    /// assert!((&premiums & &!&premiums).is_empty());
    /// # Ok::<(), cardfold_ranges::RangeError>(())
    /// ```
    #[must_use]
    pub fn union(&self, other: &Self) -> Self {
        self.apply_operation(SetOperation::Union, other)
    }

    /// Returns the combos of both ranges, each with the smaller of its weights.
    #[must_use]
    pub fn intersection(&self, other: &Self) -> Self {
        self.apply_operation(SetOperation::Intersection, other)
    }

    /// Returns the range whose weights are those of `self` minus those of `other`, clamped at 0.
    #[must_use]
    pub fn difference(&self, other: &Self) -> Self {
        self.apply_operation(SetOperation::Difference, other)
    }

    /// Returns the range in which each combo has 1 minus its weight in `self`.
    #[must_use]
    pub fn complement(&self) -> Self {
        Self::random().difference(self)
    }

    /// Returns whether `other` contains each combo of `self`, with at least the same weight.
    pub fn is_subset(&self, other: &Self) -> bool {
        self.difference(other).is_empty()
    }

    /// Returns the range with every weight multiplied by `factor`.
    ///
    /// # Errors
    /// If `factor` is not a valid weight.
    pub fn scaled(&self, factor: f64) -> Result<Self, RangeError> {
        let factor = validate_weight(factor)?;
        let weights = self.weights();
        Ok(Self::from_weight_fn(|index| flush_to_zero(weights[index] * factor)))
    }

    /// Returns the combos that contain none of `blockers`.
    ///
    /// # Errors
    /// If no combo remains.
    pub fn without(&self, blockers: CardSet) -> Result<Self, RangeError> {
        let live_combos: Vec<_> =
            self.hands().filter(|hand| hand.cards.is_disjoint(blockers)).collect();
        if live_combos.is_empty() {
            let used_cards = self.hands().fold(CardSet::EMPTY, |cards, hand| cards | hand.cards);
            let kind = RangeErrorKind::Blocked(blockers & used_cards);
            return Err(RangeError::new(kind, &self.to_string()));
        }
        Ok(Self::from_sorted_combos(live_combos))
    }
}

macro_rules! implement_operators {
    ($($operator:ident::$operator_method:ident => $range_method:ident),+) => {$(
        impl $operator for &Range {
            type Output = Range;

            fn $operator_method(self, other: Self) -> Range {
                self.$range_method(other)
            }
        }
    )+};
}

implement_operators!(BitOr::bitor => union, BitAnd::bitand => intersection, Sub::sub => difference);

impl Not for &Range {
    type Output = Range;

    fn not(self) -> Range {
        self.complement()
    }
}
