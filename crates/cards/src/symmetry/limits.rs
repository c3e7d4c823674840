//! Size limits of a hand.

/// The maximum number of rounds in a hand, as in stud. A call with more rounds, or with none, does
/// not compile.
///
/// ```compile_fail
/// # use cardfold_cards::{CardSet, symmetry::Indexer};
/// let indexer = Indexer::new(CardSet::FULL, [1; 6]);
/// ```
pub const MAX_ROUNDS: usize = 5;

/// The maximum total number of cards in the rounds of an [`Indexer`](super::Indexer).
pub const MAX_CARDS: usize = 12;

/// Panics if `round_count` is out of range. In a `const` block, that is a compile error.
pub(super) const fn assert_round_count(round_count: usize) {
    assert!(1 <= round_count && round_count <= MAX_ROUNDS, "a hand has one to five rounds");
}
