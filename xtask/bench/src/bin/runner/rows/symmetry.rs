//! Rows for suit isomorphism: the canonical form, the hand index and its inverse.

use cardfold_bench::workload::{RoundLayout, SymmetryOperation, Workload};

use crate::row::{Job, Row};

const WAUGH_NAME: &str = "Waugh, extrapolated";

/// The times of Waugh's indexer for one layout, relative to trying all 24 suit permutations.
struct WaughFactors {
    layout_name: &'static str,
    layout: RoundLayout,
    index_factor: f64,
    unindex_factor: f64,
}

const WAUGH_FACTORS: [WaughFactors; 3] = [
    WaughFactors {
        layout_name: "2+3",
        layout: RoundLayout::Flop,
        index_factor: 0.54,
        unindex_factor: 0.66,
    },
    WaughFactors {
        layout_name: "2+5",
        layout: RoundLayout::River,
        index_factor: 0.56,
        unindex_factor: 0.74,
    },
    WaughFactors {
        layout_name: "2+3+1+1",
        layout: RoundLayout::EveryStreet,
        index_factor: 0.44,
        unindex_factor: 0.38,
    },
];

pub fn build_rows() -> Vec<Row> {
    let mut rows = Vec::new();
    for WaughFactors { layout_name, layout, index_factor, unindex_factor } in WAUGH_FACTORS {
        let make_row = |operation_name: &str, operation| {
            Row::new(
                &format!("symmetry: {operation_name}, {layout_name}"),
                Job::Library(Workload::Symmetry(operation, layout)),
                "24 permutations",
                Job::Peer(Workload::Symmetry(SymmetryOperation::Canonicalize, layout)),
            )
        };
        rows.extend([
            make_row("canonical form", SymmetryOperation::Canonicalize),
            make_row("index", SymmetryOperation::Index)
                .with_extrapolated_peer(WAUGH_NAME, index_factor),
            make_row("unindex", SymmetryOperation::Unindex)
                .with_extrapolated_peer(WAUGH_NAME, unindex_factor),
        ]);
    }
    rows
}
