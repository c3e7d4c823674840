//! The data that defines a game.

use core::ops::RangeInclusive;

use super::scale::Scale;

/// The definition of a game; see [`Game::description`](crate::Game::description).
#[derive(Debug)]
#[non_exhaustive]
pub struct Description {
    /// The canonical name, used for display and serialization.
    pub name: &'static str,
    /// The aliases that also parse as this game.
    pub other_names: &'static [Name],
    /// The structure of the deal.
    pub deal: Deal,
    /// The ranking that wins the pot, or its high half. It also defines the deck.
    pub high: Scale,
    /// In a hi-lo game, the ranking that wins the low half if some hand qualifies.
    pub low: Option<Scale>,
}

/// An alias of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Name {
    /// The alias, such as `plo5`.
    pub text: &'static str,
    /// The hole card count, if the alias fixes it.
    pub hole_cards: Option<usize>,
}

/// The structure of a deal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Deal {
    /// Hole cards and a five-card board.
    Board {
        /// The allowed hole card counts.
        hole_cards: RangeInclusive<usize>,
        /// The rule for combining hole cards with the board.
        play: Play,
    },
    /// Each player has their own cards. If the deck runs out, the last card is a community card.
    Stud {
        /// The card count of each player at showdown.
        cards: usize,
    },
    /// Each player has their own cards, and draws replacements for discards.
    Draw {
        /// The card count of a hand.
        cards: usize,
    },
}

/// The rule for combining hole cards with the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Play {
    /// The best five of all cards.
    AnyFive,
    /// Exactly two hole cards and three board cards.
    ExactlyTwo,
}

impl Name {
    pub(super) const fn new(text: &'static str) -> Self {
        Self { text, hole_cards: None }
    }

    pub(super) const fn with_hole_cards(text: &'static str, hole_card_count: usize) -> Self {
        Self { text, hole_cards: Some(hole_card_count) }
    }
}

impl Deal {
    /// Returns the allowed counts of a seat's own cards at showdown.
    #[inline]
    pub const fn get_seat_card_counts(&self) -> RangeInclusive<usize> {
        match *self {
            Self::Board { ref hole_cards, .. } => *hole_cards.start()..=*hole_cards.end(),
            Self::Stud { cards } | Self::Draw { cards } => cards..=cards,
        }
    }

    /// Returns the maximum number of community cards.
    #[inline]
    pub const fn get_max_board_size(&self) -> usize {
        match self {
            Self::Board { .. } => 5,
            Self::Stud { .. } => 1,
            Self::Draw { .. } => 0,
        }
    }

    /// Returns the rule for combining a player's cards with the board.
    #[inline]
    pub const fn play(&self) -> Play {
        match *self {
            Self::Board { play, .. } => play,
            Self::Stud { .. } | Self::Draw { .. } => Play::AnyFive,
        }
    }

    /// Returns the card counts, including community cards, that [`Play::AnyFive`] can evaluate.
    #[inline]
    pub(super) const fn get_hand_sizes(&self) -> RangeInclusive<usize> {
        match *self {
            Self::Board { ref hole_cards, .. } => 5..=5 + *hole_cards.end(),
            Self::Stud { cards } => 5..=cards,
            Self::Draw { cards } => cards..=cards,
        }
    }
}

impl Description {
    /// Returns `self`, or fails const evaluation if the rankings cannot evaluate the deal.
    pub(super) const fn assert_valid(self) -> Self {
        assert!(!self.high.has_qualifier, "the high ranking must not have a qualifier");
        assert!(self.is_supported_by(&self.high), "the high ranking has no table for this deal");
        if let Some(low) = &self.low {
            assert!(self.is_supported_by(low), "the low ranking has no table for this deal");
            assert!(
                low.deck().bits() == self.high.deck().bits(),
                "both rankings must use one deck"
            );
            let is_omaha = matches!(self.deal.play(), Play::ExactlyTwo);
            assert!(low.has_qualifier || !is_omaha, "an Omaha low must be eight-or-better");
        }
        self
    }

    const fn is_supported_by(&self, scale: &Scale) -> bool {
        match self.deal.play() {
            Play::AnyFive => scale.supports_hand_sizes(&self.deal.get_hand_sizes()),
            Play::ExactlyTwo => {
                let hole_sizes = self.deal.get_seat_card_counts();
                scale.has_omaha_table && *hole_sizes.start() >= 4 && *hole_sizes.end() <= 6
            }
        }
    }
}
