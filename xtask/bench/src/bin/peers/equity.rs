//! The peers' implementation of the equity workloads: pokers for Hold'em, and poker-equity for
//! stud, draw and known Omaha hands.

use std::time::Instant;

use anyhow::{Result, anyhow, bail};
use cardfold_bench::timing::{Measurement, measure_min_time};
use cardfold_bench::workload::{EquityQuery, EquityWorkload};
use poker_equity::odds::{EquityRequest, Target, equity};
use poker_equity::variants::*;
use pokers::HandRange;

use crate::pokers_support::sample_equities;

/// Times the peer on `workload`, always on one thread.
pub fn measure_workload(workload: EquityWorkload) -> Result<Measurement> {
    match workload {
        EquityWorkload::ExactHoldem { ranges, board, .. } => measure_exact_holdem(ranges, &board),
        EquityWorkload::SampledHoldem { ranges, .. } => measure_sampled_holdem(ranges),
        EquityWorkload::AnyGame(query) => measure_query(&query),
        _ => bail!("no peer supports the workload {workload:?}"),
    }
}

fn measure_exact_holdem(ranges: Vec<String>, board: &str) -> Result<Measurement> {
    let ranges = HandRange::from_strings(ranges);
    let board_mask = pokers::get_card_mask(board);
    let (seconds, report) = measure_min_time(|| {
        pokers::exact_equity(&ranges, board_mask, 0, 1, Default::default(), |_| {})
    });
    let report = report.map_err(|error| anyhow!("pokers failed to compute equities: {error:?}"))?;
    Ok(Measurement { seconds, result: report.equities })
}

/// Returns pokers' time per million sampled deals.
fn measure_sampled_holdem(ranges: Vec<String>) -> Result<Measurement> {
    let ranges = HandRange::from_strings(ranges);
    let start_time = Instant::now();
    let report = sample_equities(&ranges, 1000)?;
    let seconds = start_time.elapsed().as_secs_f64();
    Ok(Measurement { seconds: seconds * 1e6 / report.eval_count as f64, result: report.equities })
}

fn measure_query(query: &EquityQuery) -> Result<Measurement> {
    match &*query.game {
        "omaha" => measure_variant(Omaha, query),
        "omaha-hilo" => measure_variant(OmahaHiLo, query),
        "plo5" => measure_variant(OmahaFive, query),
        "stud" => measure_variant(Stud, query),
        "stud-hilo" => measure_variant(StudHiLo, query),
        "razz" => measure_variant(Razz, query),
        "five-card-draw" => measure_variant(FiveCardDraw, query),
        "deuce-to-seven" => measure_variant(DeuceSeven, query),
        "badugi" => measure_variant(Badugi, query),
        game => bail!("poker-equity does not support the game {game:?}"),
    }
}

fn measure_variant<V: PokerVariant + EquityCalculation + Send + Sync>(
    variant: V,
    query: &EquityQuery,
) -> Result<Measurement> {
    let hands: Vec<&str> = query.players.iter().map(String::as_str).collect();
    let request = EquityRequest::from_text(variant, &hands, &query.board, "")?.with_threads(1);
    let (seconds, report) = measure_min_time(|| {
        equity(&request, query.sample_count.map_or(Target::Exact, Target::Samples))
    });
    let result = report?.equities().iter().map(|player| player.percent() / 100.0).collect();
    Ok(Measurement { seconds: query.normalize_time(seconds), result })
}
