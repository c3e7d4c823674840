//! Rows for paper folding, colored cards and the CLI's start-up time.

use cardfold_bench::workload::Workload;

use crate::row::{Criterion, Job, Row};

/// Creates a row that limits `command_line` to 1 ms more than `cardfold --version`.
fn make_startup_row(command_line: &'static str) -> Row {
    let subcommand = command_line.split(' ').skip(1).take(2).collect::<Vec<_>>().join(" ");
    let row = Row::new(
        &format!("start-up: {subcommand}"),
        Job::Command(command_line),
        "--version",
        Job::Command("cardfold --version"),
    );
    Row { criterion: Criterion::OverheadLimit { max_seconds: 0.001 }, ..row }
}

pub fn build_rows() -> Vec<Row> {
    vec![
        Row::new(
            "paperfold: creases 31, through a pipe",
            Job::Command("cardfold paperfold creases 31 |"),
            "head -c",
            Job::Command("head -c 2147483648 /dev/zero |"),
        ),
        Row::from_workload("paperfold: packed creases", Workload::PackedCreases, "memset"),
        Row::from_workload("paperfold: vertex", Workload::CurveVertices, "naive recursion")
            .with_extrapolated_peer("PlanePath, extrapolated", 35.6),
        Row::from_workload("colored: all hands", Workload::ColoredScores, "sort and count"),
        make_startup_row("cardfold poker rank AhKhQhJhTh2c2d"),
        make_startup_row(
            "cardfold poker showdown AhAs7h2d KcQcJdTs --board 2c7d9h3sJc --game omaha-hilo",
        ),
        make_startup_row("cardfold poker range 15%"),
        make_startup_row("cardfold poker equity AhKh QsQd"),
        make_startup_row("cardfold blackjack hand T 6 --up T"),
        make_startup_row("cardfold colored score R5Y5G7B5Y7"),
        make_startup_row("cardfold paperfold locate -2 1"),
    ]
}
