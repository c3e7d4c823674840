//! Suit isomorphism: canonical forms and perfect indices of hands that differ only by a permutation
//! of the suits.
//!
//! `AhKh` on `Qh7c2d` is strategically equivalent to `AsKs` on `Qs7h2d`, so a solver stores only
//! one of them. A hand is an array of [`CardSet`]s, one for each betting round: the order of the
//! cards within a round is irrelevant, but the round in which a card is dealt is not.
//!
//! | To get | Use |
//! |---|---|
//! | the representative of a hand's isomorphism class | [`Canonical::of`] |
//! | every canonical board, with its class size | [`flops`], [`boards`] |
//! | a dense index for a hand, and the hand for an index | [`Indexer`] |
//!
//! # The order
//!
//! Canonical forms and indices are stable and may be stored: changing either is a breaking change.
//!
//! A suit's *shape* is its card count in each round, and its *ranks* are its rank set in each
//! round. Both are compared lexicographically from the first round, and two rank sets are compared
//! from their highest rank.
//!
//! - The canonical form orders the suits by shape, then by ranks. The greatest becomes spades, the
//!   next hearts, then diamonds and clubs.
//! - Indices ascend by the canonical form's shapes of spades, hearts, diamonds and clubs, and then
//!   by its ranks in the same four.
//!
//! So two-card hands are ordered `22`, `32o`, `33`, `42o` up to `AA` at 90, and then `32s` up to
//! `AKs` at 168.

mod boards;
mod canonical;
mod error;
mod indexer;
mod lanes;
mod layout;
mod limits;
mod multisets;
mod shape;

pub use boards::{WeightedBoard, boards, flops};
pub use canonical::{Canonical, SuitMap};
pub use error::SymmetryError;
pub use indexer::Indexer;
#[doc(hidden)]
pub use lanes::count_lane_bits;
pub use limits::{MAX_CARDS, MAX_ROUNDS};

use crate::{CardSet, Rank, RankSet};

/// The 36 cards of short-deck (6+) Hold'em, from the sixes to the aces.
pub const SHORT_DECK: CardSet =
    CardSet::of_ranks(RankSet::from_bits_truncate(u16::MAX << Rank::Six.index()));
