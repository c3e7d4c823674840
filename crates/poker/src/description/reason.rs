//! The category or card that decides between two hands.

use core::fmt;

use super::explanation::Explanation;
use super::wording::{count_made_cards, format_plural_rank, get_category_name};
use crate::rankings::category::Category;
use crate::rankings::shape::Shape;

const ORDINAL_WORDS: [&str; 5] = ["first", "second", "third", "fourth", "fifth"];

/// The result of [`Explanation::versus`]. It displays as a phrase, such as "aces beat kings".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reason {
    winner: Shape,
    loser: Shape,
}

impl Explanation {
    /// Returns why the better of `self` and `other` wins, or that they tie. Returns `None` if their
    /// rankings differ.
    #[doc(alias = "compare")]
    pub fn versus(&self, other: &Self) -> Option<Reason> {
        let (winner, loser) =
            if self.value() >= other.value() { (self, other) } else { (other, self) };
        (self.shape().rules == other.shape().rules)
            .then_some(Reason { winner: *winner.shape(), loser: *loser.shape() })
    }
}

impl Reason {
    /// Returns whether the hands have the same value.
    pub fn is_tie(&self) -> bool {
        get_category_name(&self.winner) == get_category_name(&self.loser)
            && self.find_deciding_index().is_none()
    }

    /// Returns the first index at which the ranks of the two hands' best cards differ.
    fn find_deciding_index(&self) -> Option<usize> {
        let mut card_pairs = self.winner.best().iter().zip(self.loser.best());
        card_pairs.position(|(winner_card, loser_card)| winner_card.rank() != loser_card.rank())
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [winner_name, loser_name] = [&self.winner, &self.loser].map(get_category_name);
        if winner_name != loser_name {
            return write!(f, "{winner_name} beats {loser_name}");
        }
        let Some(index) = self.find_deciding_index() else {
            return f.write_str("the same ranks play, and suits never break a tie");
        };
        let ranks = [self.winner, self.loser].map(|hand| hand.best()[index].rank());
        let category = self.winner.category().unwrap_or(Category::HighCard);
        let made_card_count = count_made_cards(category);
        let has_rank_groups = made_card_count < 5 || category == Category::FullHouse;
        match index.checked_sub(made_card_count) {
            None if has_rank_groups => {
                let [winner_group, loser_group] = ranks.map(format_plural_rank);
                return write!(f, "{winner_group} beat {loser_group}");
            }
            None if index == 0 => f.write_str("the top card")?,
            None => write!(f, "the {} card", ORDINAL_WORDS[index])?,
            Some(0) => f.write_str("the kicker")?,
            Some(kicker_index) => write!(f, "the {} kicker", ORDINAL_WORDS[kicker_index])?,
        }
        let [winner_rank, loser_rank] = ranks;
        write!(f, " decides: {} beats {}", winner_rank.name(), loser_rank.name())
    }
}
