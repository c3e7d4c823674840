//! A bot that calls, folds or raises by pot odds: `cargo run --example decide -- AhKh Jh7h2c 100 60`.
//!
//! The arguments are the hole cards, the board, the pot including the bet, and the amount to call.

use std::error::Error;

use cardfold_poker::Combo;
use cardfold_poker::board::{Board, ComboValues};

/// The assumed probability that the opponent bets a weak hand.
const BLUFF_FREQUENCY: f64 = 0.25;
const MIN_RAISE_EQUITY: f64 = 0.75;

/// Returns a range that always bets the hands above the median value, and bluffs with the others.
fn build_betting_range(board: &Board) -> [f64; Combo::COUNT] {
    let mut values = ComboValues::new();
    board.value_all(&mut values);
    let mut live_values: Vec<_> = Combo::all().filter_map(|combo| values.get(combo)).collect();
    live_values.sort_unstable();
    let median_value = live_values[live_values.len() / 2];

    let mut weights = [0.0; Combo::COUNT];
    for combo in Combo::all() {
        let is_value_bet = values.get(combo) > Some(median_value);
        weights[combo.index()] = if is_value_bet { 1.0 } else { BLUFF_FREQUENCY };
    }
    weights
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let mut read_argument = |default: &str| arguments.next().unwrap_or_else(|| default.into());
    let hole = read_argument("AhKh").parse::<Combo>()?.pair();
    let board = Board::new(read_argument("Jh7h2c").parse()?)?;
    let pot_size: f64 = read_argument("100").parse()?;
    let call_amount: f64 = read_argument("60").parse()?;

    let equity = board.strength_against(hole, &build_betting_range(&board))?.equity();
    let required_equity = call_amount / (pot_size + call_amount);
    let action = if equity < required_equity {
        "fold"
    } else if equity < MIN_RAISE_EQUITY {
        "call"
    } else {
        "raise"
    };
    println!("equity against a random hand      {:.1}%", 100.0 * board.strength(hole)?.equity());
    println!("equity against the betting range  {:.1}%", 100.0 * equity);
    println!("equity required to call           {:.1}%", 100.0 * required_equity);
    println!("{action}");
    Ok(())
}
