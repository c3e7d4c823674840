//! Rows for poker hand evaluation.

use cardfold_bench::workload::EvaluationWorkload::{self, *};
use cardfold_bench::workload::{HandRanking, Workload};

use crate::row::{Job, Row};

const OMPEVAL_NAME: &str = "OMPEval, extrapolated";

fn make_holdem_row(name: &str, workload: EvaluationWorkload) -> Row {
    Row::from_workload(&format!("values: {name}"), Workload::Evaluation(workload), "pokers")
}

fn make_omaha_row(name: &str, workload: EvaluationWorkload) -> Row {
    let name = format!("omaha: {name}");
    Row::from_workload(&name, Workload::Evaluation(workload), "loop over pokers")
}

fn make_ranking_row(name: &str, ranking: HandRanking) -> Row {
    let workload = Workload::Evaluation(OtherRanking(ranking));
    Row::from_workload(&format!("games: {name}"), workload, "aya_poker")
}

/// Replaces the baseline of `row` with `workload`, which runs the library `peer_name`.
fn replace_peer(row: Row, peer_name: &'static str, workload: EvaluationWorkload) -> Row {
    Row { peer_name, baseline_job: Job::Peer(Workload::Evaluation(workload)), ..row }
}

pub fn build_rows() -> Vec<Row> {
    vec![
        make_holdem_row("batch of 7 cards, from cards", CardBatches { batch_size: usize::MAX }),
        make_holdem_row("batch of 7 cards, prepared", PreparedBatch),
        make_holdem_row("batches of 1", CardBatches { batch_size: 1 }),
        make_holdem_row("batches of 17", CardBatches { batch_size: 17 }),
        make_holdem_row("batches of 200", CardBatches { batch_size: 200 }),
        make_holdem_row("one call, 5 cards", SingleHands { card_count: 5 }),
        make_holdem_row("one call, 6 cards", SingleHands { card_count: 6 }),
        make_holdem_row("one call, 7 cards", SingleHands { card_count: 7 }),
        replace_peer(
            make_holdem_row("one call, 7 cards, v rs_poker", SingleHands { card_count: 7 }),
            "rs_poker",
            RsPokerHoldem,
        ),
        make_holdem_row("all 7-card hands", AllHands),
        make_holdem_row("all 7-card hands, incremental", AllHandsIncremental),
        // The peer's Omaha loop is faster with OMPEval's evaluator than with pokers'.
        make_omaha_row("batch, 4 hole cards", OmahaBatch { hole_card_count: 4 })
            .with_extrapolated_peer(OMPEVAL_NAME, 0.53),
        make_omaha_row("batch, 5 hole cards", OmahaBatch { hole_card_count: 5 })
            .with_extrapolated_peer(OMPEVAL_NAME, 0.60),
        make_omaha_row("batch, 6 hole cards", OmahaBatch { hole_card_count: 6 }),
        make_omaha_row("one call, 4 hole cards", OmahaSingleHands)
            .with_extrapolated_peer(OMPEVAL_NAME, 0.53),
        replace_peer(
            make_omaha_row("one call, v rs_poker", OmahaSingleHands),
            "rs_poker",
            RsPokerOmaha,
        ),
        replace_peer(
            make_omaha_row("one call, v poker-equity", OmahaSingleHands),
            "poker-equity",
            PokerEquityOmaha,
        ),
        make_ranking_row("short deck", HandRanking::ShortDeck),
        make_ranking_row("deuce-to-seven", HandRanking::DeuceToSeven),
        make_ranking_row("razz", HandRanking::Razz),
        make_ranking_row("badugi", HandRanking::Badugi),
        make_ranking_row("stud low", HandRanking::StudLow),
        make_ranking_row("omaha low", HandRanking::OmahaLow),
    ]
}
