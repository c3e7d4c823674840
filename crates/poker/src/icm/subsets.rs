//! ICM for a small field, by dynamic programming over the sets of players in the top places.
//!
//! The probability of the next place depends on which players have finished above it, but not on
//! their order, so 2^n subsets replace n! finishing orders.

/// Returns the expected prize for each of the positive `stacks`.
pub(super) fn compute_equities(stacks: &[f64], prizes: &[f64]) -> Vec<f64> {
    let all_players = (1_usize << stacks.len()) - 1;
    // Summing each subset avoids the cancellation of subtracting a large stack from the total.
    let mut chips_by_subset = vec![0.0; all_players + 1];
    for subset in 1..=all_players {
        let lowest_player = subset.trailing_zeros() as usize;
        chips_by_subset[subset] = chips_by_subset[subset & (subset - 1)] + stacks[lowest_player];
    }

    // The probability that exactly the players of each subset take the top places.
    let mut probabilities = vec![0.0; all_players + 1];
    probabilities[0] = 1.0;
    let mut equities = vec![0.0; stacks.len()];
    for placed_players in 0..all_players {
        let Some(prize) = prizes.get(placed_players.count_ones() as usize) else { continue };
        let mut candidates = all_players ^ placed_players;
        let probability_per_chip = probabilities[placed_players] / chips_by_subset[candidates];
        while let Some(player) = candidates.lowest_one() {
            candidates ^= 1 << player;
            let probability = probability_per_chip * stacks[player as usize];
            equities[player as usize] += probability * prize;
            probabilities[placed_players | 1 << player] += probability;
        }
    }
    equities
}
