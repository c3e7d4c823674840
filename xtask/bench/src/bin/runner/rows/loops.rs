//! Rows for the inner loops of bots and solvers.

use cardfold_bench::workload::LoopWorkload::{self, *};
use cardfold_bench::workload::{LoopStyle, Workload};

use super::ranges::RANGE_B;
use crate::row::Row;

fn make_row(name: &str, workload: LoopWorkload) -> Row {
    Row::from_workload(&format!("loops: {name}"), Workload::InnerLoop(workload), "reference")
}

fn make_sampled_row(name: &str, sample_count: u64, opponent_count: usize) -> Row {
    make_row(name, SampledEquity { sample_count, opponent_count }).with_tolerance(0.01)
}

fn make_narrow_range_row(player_count: usize) -> Row {
    let name = format!("{player_count} of B, at equal error");
    let row = make_row(&name, NarrowRanges { range: RANGE_B.into(), player_count });
    // The tolerance is high because the peer's sampling error is what this row measures.
    Row { peer_name: "pokers", ..row.with_tolerance(0.05) }
}

pub fn build_rows() -> Vec<Row> {
    vec![
        make_row("eight players, for", EightPlayers(LoopStyle::ForLoop)),
        make_row("eight players, iterators", EightPlayers(LoopStyle::Iterators)),
        make_row("eight players, from_fn", EightPlayers(LoopStyle::ArrayFromFn)),
        make_row("eight players, board from a set", EightPlayers(LoopStyle::BoardFromSet)),
        make_row("all 1,081 values", AllComboValues),
        make_row("strength, river", Strength { board_size: 5 }),
        make_row("strength, turn", Strength { board_size: 4 }),
        make_row("strength, flop", Strength { board_size: 3 }),
        make_row("Spot::solve, river", SpotStrength { board_size: 5 }),
        make_row("Spot::solve, turn", SpotStrength { board_size: 4 }),
        make_row("Spot::solve, flop", SpotStrength { board_size: 3 }),
        make_row("preparing a river node", PrepareRiverNode),
        make_row("showdown, f32", ShowdownF32),
        make_row("showdown, f64", ShowdownF64),
        make_row("showdown, 16 vectors", ShowdownSixteenVectors),
        make_row("Spot::solve, every combo", ComboEquities).with_tolerance(1e-7),
        make_row("histograms of a flop", FlopHistograms),
        make_sampled_row("200 samples, 1 opponent", 200, 1),
        make_sampled_row("1,000 samples, 5 opponents", 1000, 5),
        make_narrow_range_row(6),
        make_narrow_range_row(8),
    ]
}
