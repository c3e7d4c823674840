//! The information about one player's cards.

use crate::cards::CardSet;
use crate::poker::Variant;
use crate::ranges::raw::parse_exact_cards;
use crate::{Error, PatternRange, Range};

/// The information about a player's cards. Any cards that it does not specify are dealt at random.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
#[non_exhaustive]
pub enum Player {
    /// A complete hand, or the part of it that is known or kept in a draw.
    Known(CardSet),
    /// One combo of a range, in a game with two hole cards or as the start of a stud hand.
    Range(Range),
    /// One hand of a pattern: a complete hand in Omaha, and the cards held so far in stud and draw.
    Pattern(PatternRange),
    /// A random hand.
    Random,
}

impl Player {
    /// Parses `text` as `random`, cards or a range. `game` is a [`Game`](crate::poker::Game) or a
    /// [`Variant`].
    ///
    /// ```
    /// use cardfold_equity::{Player, poker::Game};
    /// assert_eq!(Player::parse("Ah Kh", Game::Holdem)?, Player::Known("AhKh".parse()?));
    /// assert_eq!(Player::parse("Ah*", Game::Stud)?, Player::Known("Ah".parse()?));
    /// assert!(matches!(Player::parse("AA$ds", Game::Omaha)?, Player::Pattern(_)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If `text` is none of these. A single card is rejected, because it is usually part of an unquoted
    /// hand.
    pub fn parse(text: &str, game: impl Into<Variant>) -> Result<Self, Error> {
        Self::parse_on(text, game.into(), CardSet::EMPTY)
    }

    /// Parses `text`, in which a range may be filtered by its hits on `board`.
    pub(crate) fn parse_on(text: &str, variant: Variant, board: CardSet) -> Result<Self, Error> {
        let (game, text) = (variant.game(), text.trim());
        let max_hand_size =
            variant.hole_cards().unwrap_or(*game.description().deal.get_seat_card_counts().end());
        let card_text = text.trim_end_matches(['*', '?']);
        let wildcard_count = count_wildcards(&text[card_text.len()..]);
        let cards = match game.has_two_hole_cards() {
            true => card_text.parse::<CardSet>().ok(),
            false => parse_exact_cards(card_text, variant),
        };

        match cards {
            _ if text.eq_ignore_ascii_case("random") => Ok(Self::Random),
            Some(cards)
                if wildcard_count > 0
                    && cards.len() + wildcard_count <= variant.get_seat_card_count() =>
            {
                Ok(if cards.is_empty() { Self::Random } else { Self::Known(cards) })
            }
            Some(card) if wildcard_count == 0 && card.len() == 1 => Err(Error::BareCard(card)),
            Some(cards) if wildcard_count == 0 && (2..=max_hand_size).contains(&cards.len()) => {
                Ok(Self::Known(cards))
            }
            _ if game.has_two_hole_cards() => match (Range::parse_on(text, game, board), cards) {
                (Err(_), Some(cards)) if cards.len() > 2 => Err(Error::NotTwoCards(cards)),
                (range, _) => Ok(Self::Range(range?)),
            },
            _ => Ok(Self::Pattern(PatternRange::parse_on(text, variant, board)?)),
        }
    }
}

/// Returns the number of unknown cards in `suffix`, where `*` and `??` each mean one card.
fn count_wildcards(suffix: &str) -> usize {
    suffix.matches('*').count() + suffix.matches('?').count().div_ceil(2)
}
