//! Rows for the CLI commands that read an input file.

use cardfold_bench::workload::{EquityWorkload, Workload};

use crate::row::{Job, Row};

fn make_word_count_row(name: &str, command: &'static str, baseline_command: &'static str) -> Row {
    let name = format!("files: {name}");
    Row::new(&name, Job::Command(command), "wc -w", Job::Command(baseline_command))
}

pub fn build_rows() -> Vec<Row> {
    let equity_command = "cardfold poker equity --input flops.csv --seat a --seat b \
                          --board-columns board --threads 1";
    vec![
        make_word_count_row("rank", "cardfold poker rank --input hands.txt", "wc -w hands.txt"),
        make_word_count_row(
            "rank --columns",
            "cardfold poker rank --input hands.csv --columns hole --board-columns board",
            "wc -w hands.csv",
        ),
        make_word_count_row(
            "rank --json",
            "cardfold poker rank --input hands.txt --json",
            "wc -w hands.txt",
        ),
        make_word_count_row(
            "showdown, ten cards per line",
            "cardfold poker showdown --input pairs.txt --seat 1-5 --seat 6-10",
            "wc -w pairs.txt",
        ),
        make_word_count_row(
            "showdown, with a board",
            "cardfold poker showdown --input pots.csv --seat a --seat b --board-columns board",
            "wc -w pots.csv",
        ),
        Row::new(
            "files: equity, one thread",
            Job::Command(equity_command),
            "library calls",
            Job::Library(Workload::Equity(EquityWorkload::KnownHandFlops)),
        ),
    ]
}
