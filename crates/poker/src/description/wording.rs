//! The English text of a [`Shape`].

use core::fmt;

use cardfold_cards::{Card, Rank};

use crate::rankings::category::Category;
use crate::rankings::shape::Shape;

const BADUGI_NAMES_BY_SIZE: [&str; 4] =
    ["one-card hand", "two-card hand", "three-card hand", "badugi"];

/// Formats `rank` in the plural, such as "sixes".
pub(super) fn format_plural_rank(rank: Rank) -> impl fmt::Display {
    fmt::from_fn(move |f| {
        f.write_str(rank.name())?;
        f.write_str(if rank == Rank::Six { "es" } else { "s" })
    })
}

/// Formats the ranks of `cards` joined by hyphens, such as "queen-nine-four".
fn format_ranks(cards: &[Card]) -> impl fmt::Display {
    fmt::from_fn(move |f| {
        for (index, card) in cards.iter().enumerate() {
            if index > 0 {
                f.write_str("-")?;
            }
            f.write_str(card.rank().name())?;
        }
        Ok(())
    })
}

/// Formats `kickers` as a suffix, such as ", jack kicker". It is empty if there are none.
fn format_kickers(kickers: &[Card]) -> impl fmt::Display {
    fmt::from_fn(move |f| match kickers.len() {
        0 => Ok(()),
        1 => write!(f, ", {} kicker", format_ranks(kickers)),
        _ => write!(f, ", {} kickers", format_ranks(kickers)),
    })
}

/// Returns the number of cards in a hand of `category` that are not kickers.
pub(super) fn count_made_cards(category: Category) -> usize {
    match category {
        Category::OnePair => 2,
        Category::ThreeOfAKind => 3,
        Category::TwoPair | Category::FourOfAKind => 4,
        _ => 5,
    }
}

/// Returns the name of the category of `shape`, or in badugi the name of its size.
pub(super) fn get_category_name(shape: &Shape) -> &'static str {
    match shape.category() {
        Some(Category::HighCard) if shape.rules.is_lowball => "no pair",
        Some(category) => category.name(),
        None => BADUGI_NAMES_BY_SIZE[shape.best().len() - 1],
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cards = self.best();
        let name = get_category_name(self);
        let ranks = format_ranks(cards);
        let Some(category) = self.category() else { return write!(f, "{name}, {ranks}") };

        let top_rank = cards[0].rank();
        let format_group = |start_index: usize| format_plural_rank(cards[start_index].rank());
        let kickers = format_kickers(cards.get(count_made_cards(category)..).unwrap_or_default());
        match category {
            Category::HighCard if self.rules.is_lowball => write!(f, "{ranks} low"),
            Category::HighCard | Category::Flush => write!(f, "{name}, {ranks}"),
            Category::StraightFlush if top_rank == Rank::Ace => f.write_str("royal flush"),
            Category::Straight | Category::StraightFlush => {
                write!(f, "{name}, {} high", top_rank.name())
            }
            Category::OnePair | Category::ThreeOfAKind | Category::FourOfAKind => {
                write!(f, "{name}, {}{kickers}", format_group(0))
            }
            Category::TwoPair => {
                write!(f, "{name}, {} and {}{kickers}", format_group(0), format_group(2))
            }
            Category::FullHouse => {
                write!(f, "{name}, {} full of {}", format_group(0), format_group(3))
            }
        }
    }
}
