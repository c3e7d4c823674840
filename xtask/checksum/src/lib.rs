//! Computes a checksum over results from every library, for comparison between targets.

use std::error::Error;

use cardfold_blackjack::{Rules, Shoe, Table};
use cardfold_equity::{Accuracy, Options, Spot};
use cardfold_paperfold::Curve;
use cardfold_poker::cards::{CardSet, ColoredSet};
use cardfold_poker::{Batch, Hand, Value};

/// Returns the values of all five-card hands and every 101st seven-card hand, first from the batch
/// evaluator and then from the scalar evaluator.
fn compute_hand_values() -> Result<Vec<u64>, Box<dyn Error>> {
    let card_sets = CardSet::FULL.subsets(5).chain(CardSet::FULL.subsets(7).step_by(101));
    let hands: Vec<Hand> = card_sets.map(Hand::new).collect::<Result<_, _>>()?;
    let mut values = vec![Value::MIN; hands.len()];
    Batch::new().value_hands(&hands, &mut values)?;
    values.extend(hands.iter().map(|hand| hand.value()));
    Ok(values.iter().map(|value| value.get().into()).collect())
}

/// Returns the bit pattern of the first player's equity in `spot`.
fn compute_equity_bits(spot: &Spot, accuracy: Accuracy) -> Result<u64, Box<dyn Error>> {
    let odds = spot.solve(&Options { accuracy, ..Options::default() })?;
    Ok(odds.players[0].equity.to_bits())
}

fn collect_results() -> Result<Vec<u64>, Box<dyn Error>> {
    let heads_up_spot = Spot::holdem(["QQ+,AK:0.5".parse()?, "22+".parse()?]);
    let nine_player_spot = Spot::holdem(vec!["20%".parse()?; 9]);
    let blackjack_ev = Table::new(Shoe::of_decks(1)?, Rules::default())?.edge().ev;
    let mut results = compute_hand_values()?;
    results.extend([
        compute_equity_bits(&heads_up_spot, Accuracy::Exact)?,
        compute_equity_bits(&heads_up_spot, Accuracy::Samples(100_000))?,
        compute_equity_bits(&nine_player_spot, Accuracy::Samples(20_000))?,
        cardfold_colored::Odds::of(ColoredSet::EMPTY)?.mean.to_bits(),
        Curve::new("011".parse()?).point(u64::MAX / 7).x as u64,
        // The EV is truncated because fused multiply-add can change its lowest bits.
        (blackjack_ev * 1e11) as u64,
    ]);
    Ok(results)
}

/// Returns the checksum. The WebAssembly module exports this function.
// SAFETY: no other symbol has this name.
#[unsafe(no_mangle)]
pub extern "C" fn compute_checksum() -> u64 {
    let results = collect_results().expect("the constant inputs are valid");
    results.into_iter().fold(0, |hash: u64, result| hash.wrapping_mul(31).wrapping_add(result))
}
