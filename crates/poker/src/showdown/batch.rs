//! The winners of many showdowns without bets, evaluated on the SIMD kernel.

use alloc::vec::Vec;

use cardfold_cards::CardSet;

use super::error::ShowdownError;
use super::validation::ShowdownCards;
use super::winners::{MAX_SEAT_COUNT, Seats, Winners, find_winners};
use crate::game::{GameBatch, Variant};

/// A queue of showdowns of one game, whose hands are evaluated together. It accepts the same cards
/// as [`Showdown::settle`](crate::Showdown::settle) without bets.
///
/// ```
/// use cardfold_poker::{Game, ShowdownBatch};
/// let mut batch = ShowdownBatch::new(Game::Holdem);
/// batch.push(&[Some("AhKh".parse()?), None, Some("AdKd".parse()?)], "2c 7d 9h 3s Jc".parse()?)?;
/// let winners: Vec<Vec<usize>> = batch.finish().map(|winners| winners.all().iter().collect()).collect();
/// assert_eq!(winners, [[0, 2]]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct ShowdownBatch {
    variant: Variant,
    hands: GameBatch,
    showdowns: Vec<PendingShowdown>,
}

#[derive(Clone, Copy, Debug)]
enum PendingShowdown {
    /// The hands of these seats are queued in `hands`.
    Shown(Seats),
    /// This is the only live seat, and its hand is incomplete.
    Uncontested(usize),
}

impl ShowdownBatch {
    /// Creates an empty batch for a [`Game`](crate::Game) or a [`Variant`].
    pub fn new(game: impl Into<Variant>) -> Self {
        let variant = game.into();
        Self { variant, hands: GameBatch::new(variant.game()), showdowns: Vec::new() }
    }

    /// Appends a showdown. `seats` has each seat's cards, or `None` for a fold.
    ///
    /// # Errors
    /// Returns an error, and leaves the batch unchanged, if no seat is live, the cards are not a
    /// valid deal, or there are more than 64 seats.
    #[inline]
    pub fn push(&mut self, seats: &[Option<CardSet>], board: CardSet) -> Result<(), ShowdownError> {
        if seats.len() > MAX_SEAT_COUNT {
            return Err(ShowdownError::TooManySeats(seats.len()));
        }
        let initial_hand_count = self.hands.len();
        let mut shown_seats = Seats::default();
        let showdown_cards = ShowdownCards { game: self.variant.game(), board, seats };
        let result = showdown_cards.visit_valid_hands(false, |seat, cards| {
            self.variant.require_hole(cards)?;
            self.hands.push(cards, board)?;
            shown_seats.insert(seat);
            Ok(())
        });
        result.inspect_err(|_| self.hands.truncate(initial_hand_count))?;
        self.showdowns.push(if shown_seats.is_empty() {
            PendingShowdown::Uncontested(seats.iter().take_while(|cards| cards.is_none()).count())
        } else {
            PendingShowdown::Shown(shown_seats)
        });
        Ok(())
    }

    /// Returns the winners of each showdown in insertion order, and empties the batch.
    pub fn finish(&mut self) -> impl ExactSizeIterator<Item = Winners> {
        let mut strengths = self.hands.finish();
        self.showdowns.drain(..).map(move |showdown| match showdown {
            PendingShowdown::Shown(seats) => find_winners(seats.iter().zip(&mut strengths)),
            PendingShowdown::Uncontested(seat) => {
                let mut high = Seats::default();
                high.insert(seat);
                Winners { high, low: Seats::default() }
            }
        })
    }
}
