//! The enumeration of boards up to suit isomorphism.

use super::{canonical::Canonical, error::SymmetryError, indexer::Indexer};
use crate::CardSet;

/// The representative of a class of suit-isomorphic boards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct WeightedBoard {
    /// The canonical form.
    pub cards: CardSet,
    /// The number of boards in the class.
    pub weight: u32,
}

/// Returns the 1,755 strategically distinct flops of the 52-card deck, whose weights sum to 22,100.
///
/// ```
/// # use cardfold_cards::symmetry::flops;
/// let paired = flops().filter(|flop| flop.cards.ranks().len() == 2);
/// assert_eq!(paired.map(|flop| flop.weight).sum::<u32>(), 3744);
/// ```
#[expect(clippy::missing_panics_doc, reason = "the full deck has three cards")]
pub fn flops() -> impl DoubleEndedIterator<Item = WeightedBoard> + Clone {
    boards(CardSet::FULL, 3).expect("the full deck has three cards")
}

/// Returns every canonical board of `size` cards from `deck`, in the order of their [`Indexer`]
/// indices.
///
/// ```
/// # use cardfold_cards::symmetry::{SHORT_DECK, boards};
/// assert_eq!(boards(SHORT_DECK, 3)?.count(), 573);
/// # Ok::<(), cardfold_cards::symmetry::SymmetryError>(())
/// ```
///
/// # Errors
/// Under the same conditions as [`Indexer::new`].
pub fn boards(
    deck: CardSet,
    size: usize,
) -> Result<impl DoubleEndedIterator<Item = WeightedBoard> + Clone, SymmetryError> {
    let indexer = Indexer::new(deck, [size])?;
    Ok((0..indexer.count()).map(move |index| {
        let Canonical { rounds: [cards], weight, .. } =
            Canonical::from_disjoint_rounds(indexer.decode_hand(index));
        WeightedBoard { cards, weight }
    }))
}
