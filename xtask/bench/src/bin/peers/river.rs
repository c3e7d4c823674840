//! The reference implementation of a solver's river showdown.
//!
//! It sorts the combos by value and sweeps over them with a running total of the opponent's
//! weights. A second running total for each card removes the opponent's combos that a combo blocks.

use std::ops::{AddAssign, Sub};

use cardfold_bench::inputs::COMBO_COUNT;
use pokers::Hand;

use crate::pokers_support::{Deck, add_cards, compute_combo_index};

/// A combo and its hand value on a river.
#[derive(Clone, Copy)]
pub struct EvaluatedCombo {
    value: u16,
    pub index: u16,
    high_card: u8,
    low_card: u8,
}

/// The floating-point type of weights and payoffs.
pub trait Float: Copy + From<u8> + Into<f64> + AddAssign + Sub<Output = Self> {}
impl Float for f32 {}
impl Float for f64 {}

/// Fills `sorted_combos` with the combos that `board` does not block, in ascending order of value.
pub fn sort_combos(board: &[u8], sorted_combos: &mut Vec<EvaluatedCombo>) {
    sorted_combos.clear();
    let deck = Deck::from_removed_cards(board);
    deck.evaluate_combos(add_cards(Hand::default(), board), |value, high_card, low_card| {
        let index = compute_combo_index(high_card, low_card) as u16;
        sorted_combos.push(EvaluatedCombo { value, index, high_card, low_card });
    });
    sorted_combos.sort_unstable_by_key(|combo| combo.value);
}

/// Calls `visit` with the index of each of `combos`, and the total weight of the preceding combos
/// that have a different value and share no card with it.
#[inline(always)]
fn sweep_combos<'a, F: Float>(
    combos: impl Iterator<Item = &'a EvaluatedCombo> + Clone,
    weights: &[F; COMBO_COUNT],
    mut visit: impl FnMut(usize, F),
) {
    let mut total_weight = F::from(0);
    // One entry for each `u8` value eliminates the bounds checks.
    let mut weight_by_card = [F::from(0); 256];
    let mut preceding_combos = combos.clone().peekable();
    for combo in combos {
        while let Some(opponent) = preceding_combos.next_if(|other| other.value != combo.value) {
            let weight = weights[usize::from(opponent.index)];
            total_weight += weight;
            weight_by_card[usize::from(opponent.high_card)] += weight;
            weight_by_card[usize::from(opponent.low_card)] += weight;
        }
        let unblocked_weight = total_weight
            - weight_by_card[usize::from(combo.high_card)]
            - weight_by_card[usize::from(combo.low_card)];
        visit(combo.index.into(), unblocked_weight);
    }
}

/// Sets each combo's payoff to the opponent's weight that it beats minus the weight that beats it.
pub fn compute_payoffs<F: Float>(
    sorted_combos: &[EvaluatedCombo],
    weights: &[F; COMBO_COUNT],
    payoffs: &mut [F; COMBO_COUNT],
) {
    payoffs.fill(F::from(0));
    sweep_combos(sorted_combos.iter(), weights, |index, win_weight| payoffs[index] = win_weight);
    sweep_combos(sorted_combos.iter().rev(), weights, |index, loss_weight| {
        payoffs[index] = payoffs[index] - loss_weight;
    });
}

/// Fills `equities` with each combo's equity against the opponent's `weights`.
pub fn compute_equities(
    sorted_combos: &[EvaluatedCombo],
    weights: &[f64; COMBO_COUNT],
    equities: &mut [f64; COMBO_COUNT],
) {
    compute_payoffs(sorted_combos, weights, equities);
    let mut total_weight = 0.0;
    let mut weight_by_card = [0.0; 256];
    for combo in sorted_combos {
        let weight = weights[usize::from(combo.index)];
        total_weight += weight;
        weight_by_card[usize::from(combo.high_card)] += weight;
        weight_by_card[usize::from(combo.low_card)] += weight;
    }
    for combo in sorted_combos {
        let index = usize::from(combo.index);
        let blocked_weight = weight_by_card[usize::from(combo.high_card)]
            + weight_by_card[usize::from(combo.low_card)];
        // `blocked_weight` counts the combo's own weight twice.
        let unblocked_weight = total_weight - blocked_weight + weights[index];
        equities[index] = 0.5 + 0.5 * equities[index] / unblocked_weight;
    }
}
