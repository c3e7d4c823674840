//! An unweighted set of combos, as a bit set.

use crate::cards::CardSet;
use crate::poker::Combo;

/// Returns the [`Combo::index`] of `combo`, which must have two cards.
#[inline]
pub(super) fn get_combo_index(combo: CardSet) -> usize {
    Combo::new(combo).map_or(0, Combo::index)
}

/// A set of combos, with one bit for each [`Combo::index`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct ComboSet([u64; Combo::COUNT.div_ceil(64)]);

impl ComboSet {
    pub(super) fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub(super) fn iter_indices(&self) -> impl Iterator<Item = usize> {
        self.0.iter().enumerate().flat_map(|(word_index, &word)| {
            let mut remaining_bits = word;
            std::iter::from_fn(move || {
                let bit_index = remaining_bits.lowest_one()?;
                remaining_bits ^= 1 << bit_index;
                Some(64 * word_index + bit_index as usize)
            })
        })
    }

    pub(super) fn difference(mut self, other: &Self) -> Self {
        for (word, other_word) in self.0.iter_mut().zip(other.0) {
            *word &= !other_word;
        }
        self
    }

    pub(super) fn is_disjoint(&self, other: &Self) -> bool {
        self.difference(other) == *self
    }

    pub(super) fn is_subset(&self, other: &Self) -> bool {
        self.difference(other) == Self::default()
    }
}

impl FromIterator<CardSet> for ComboSet {
    fn from_iter<I: IntoIterator<Item = CardSet>>(combos: I) -> Self {
        let mut set = Self::default();
        for index in combos.into_iter().map(get_combo_index) {
            set.0[index / 64] |= 1 << (index % 64);
        }
        set
    }
}
