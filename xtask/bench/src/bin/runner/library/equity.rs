//! cardfold's implementation of the equity workloads.

use anyhow::Result;
use cardfold_bench::inputs::generate_deals;
use cardfold_bench::timing::{Measurement, measure_min_time};
use cardfold_bench::workload::{EquityQuery, EquityWorkload};
use cardfold_equity::{Accuracy, Odds, Options, Player, Spot};
use cardfold_poker::{Game, Variant};

use crate::cards::{FLOP_SPOT_COUNT, make_card, make_flop_spot};
use crate::thread_pool::run_in_thread_pool;

const HOLDEM_SAMPLE_COUNT: u64 = 6_000_000;

/// Times cardfold on `workload`.
pub fn measure_workload(workload: &EquityWorkload) -> Result<Measurement> {
    match workload {
        EquityWorkload::ExactHoldem { ranges, board, thread_count } => {
            measure_holdem_equity(ranges, board, Accuracy::Exact, *thread_count)
        }
        EquityWorkload::SampledHoldem { ranges, thread_count } => {
            let accuracy = Accuracy::Samples(HOLDEM_SAMPLE_COUNT);
            let Measurement { seconds, result } =
                measure_holdem_equity(ranges, "", accuracy, *thread_count)?;
            Ok(Measurement { seconds: seconds * 1e6 / HOLDEM_SAMPLE_COUNT as f64, result })
        }
        EquityWorkload::AnyGame(query) => measure_query(query),
        EquityWorkload::KnownHandFlops => Ok(measure_flop_spots()),
        EquityWorkload::NextCards { query, includes_next_cards } => {
            measure_next_card_equity(query, *includes_next_cards)
        }
    }
}

/// Returns the equity of each player in `odds`.
pub fn collect_equities(odds: &Odds) -> Vec<f64> {
    odds.players.iter().map(|player| player.equity).collect()
}

/// Times solving a Hold'em spot. Parsing `ranges` and `board` is not timed.
fn measure_holdem_equity(
    ranges: &[String],
    board: &str,
    accuracy: Accuracy,
    thread_count: usize,
) -> Result<Measurement> {
    let players: Vec<Player> =
        ranges.iter().map(|range| Player::parse(range, Game::Holdem)).collect::<Result<_, _>>()?;
    let spot = Spot::new(Game::Holdem, players).board(board.parse()?);
    let options = Options { accuracy, single_thread: thread_count == 1, ..Options::default() };
    let (seconds, odds) =
        run_in_thread_pool(thread_count, || measure_min_time(|| spot.solve(&options)))?;
    Ok(Measurement { seconds, result: collect_equities(&odds?) })
}

/// Times parsing the players of `query` and solving the spot on one thread.
fn measure_query(query: &EquityQuery) -> Result<Measurement> {
    let variant: Variant = query.game.parse()?;
    let board = query.board.parse()?;
    let accuracy = query.sample_count.map_or(Accuracy::Exact, Accuracy::Samples);
    let options = Options { accuracy, single_thread: true, ..Options::default() };
    let (seconds, odds) =
        measure_min_time(|| Spot::parse(variant, &query.players)?.board(board).solve(&options));
    Ok(Measurement { seconds: query.normalize_time(seconds), result: collect_equities(&odds?) })
}

fn measure_flop_spots() -> Measurement {
    let spots: Vec<Spot> =
        generate_deals(FLOP_SPOT_COUNT, make_card).iter().map(make_flop_spot).collect();
    let (seconds, _) =
        measure_min_time(|| spots.iter().filter(|spot| spot.equity().is_ok()).count());
    Measurement { seconds, result: Vec::new() }
}

/// Times solving `query`. The result is the first player's equity, which is computed as the
/// probability-weighted mean over the next cards if `includes_next_cards` is set.
fn measure_next_card_equity(query: &EquityQuery, includes_next_cards: bool) -> Result<Measurement> {
    let variant: Variant = query.game.parse()?;
    let spot = Spot::parse_on(variant, &query.players, query.board.parse()?)?;
    let options = Options { next: includes_next_cards, single_thread: true, ..Options::default() };
    let (seconds, odds) = measure_min_time(|| spot.solve(&options));
    let odds = odds?;
    let equity = match odds.next {
        Some(next_cards) => next_cards.values().map(|card| card.probability * card.equity[0]).sum(),
        None => odds.players[0].equity,
    };
    Ok(Measurement { seconds, result: vec![equity] })
}
