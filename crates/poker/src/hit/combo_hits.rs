//! The classes of one hand, and the comparison behind `top-pair+`.

use super::class::Hit;
use crate::{Category, Game};

/// The made class and the draws of one hand on one board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
#[expect(clippy::struct_excessive_bools, reason = "a hand can have several draws")]
pub struct ComboHits {
    /// One of [`Hit::MADE`].
    pub made: Hit,
    /// Whether the hand has a [`Hit::FlushDraw`].
    pub has_flush_draw: bool,
    /// [`Hit::Wrap`], [`Hit::OpenEnded`] or [`Hit::Gutshot`], if the hand has a straight draw.
    pub straight_draw: Option<Hit>,
    /// Whether the hand has a [`Hit::NutFlushDraw`].
    pub has_nut_flush_draw: bool,
    /// Whether the hand has a [`Hit::BackdoorFlushDraw`].
    pub has_backdoor_flush_draw: bool,
    /// Whether the hand has [`Hit::Overcards`].
    pub has_overcards: bool,
    /// The class that orders the hand. It differs from `made` only if that is [`Hit::Board`].
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(super) ordering_class: Hit,
    /// The category of the best five cards.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(super) category: Category,
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(super) game: Game,
}

impl ComboHits {
    /// Returns the hand's made class, followed by its draws, in the order of [`Hit::all`].
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = Hit> + use<> {
        let classes = [
            Some(self.made),
            self.has_flush_draw.then_some(Hit::FlushDraw),
            self.has_nut_flush_draw.then_some(Hit::NutFlushDraw),
            self.has_backdoor_flush_draw.then_some(Hit::BackdoorFlushDraw),
            self.straight_draw,
            self.has_overcards.then_some(Hit::Overcards),
        ];
        classes.into_iter().flatten()
    }

    /// Returns whether the hand is in the class `hit`.
    #[inline]
    pub fn has(&self, hit: Hit) -> bool {
        self.iter().any(|class| class == hit)
    }

    /// Returns whether the hand's made class is `hit` or a stronger one, in its game's order.
    ///
    /// A hand that plays the board counts as the class that its best five cards would otherwise
    /// have. For a draw, this is [`has`](Self::has).
    pub fn has_at_least(&self, hit: Hit) -> bool {
        match hit {
            _ if hit.is_draw() => self.has(hit),
            // With four of a kind on the board, even `nothing` is as strong as the board.
            Hit::Board => {
                self.category == Category::FourOfAKind || self.has_at_least(Hit::Straight)
            }
            _ => self.compute_sort_key(self.ordering_class) <= self.compute_sort_key(hit),
        }
    }

    /// Returns a key that is smaller for a stronger made class. Short deck reorders the categories.
    fn compute_sort_key(&self, hit: Hit) -> (Option<usize>, Hit) {
        let category = match hit {
            Hit::StraightFlush => Category::StraightFlush,
            Hit::FourOfAKind => Category::FourOfAKind,
            Hit::FullHouse => Category::FullHouse,
            Hit::Flush => Category::Flush,
            Hit::Straight => Category::Straight,
            Hit::Set | Hit::Trips => Category::ThreeOfAKind,
            // The remaining classes have the same order in every game.
            _ => Category::HighCard,
        };
        (self.game.categories().position(|other| other == category), hit)
    }
}
