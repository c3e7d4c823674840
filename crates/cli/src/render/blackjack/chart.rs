//! The basic strategy chart.

use std::fmt::{self, Display, Write};

use anstyle::AnsiColor;
use cardfold_blackjack::{ByValue, Cell, Chart, Exception, Play, Value};

use crate::render::text::{apply_style, format_heading, join_items};

const LEGEND: &str = "\
S stand, H hit, P split, D double, R surrender. A lowercase letter is the fallback if that is not allowed.
A hard row has the play with the highest mean EV over the unpaired two-card hands of that total,
weighted by their probabilities.";

pub fn write_chart(text: &mut String, chart: &Chart) -> fmt::Result {
    for (title, rows) in [("hard ", &chart.hard), ("soft ", &chart.soft), ("pairs", &chart.pairs)] {
        write_section(text, title, rows.iter().map(|row| (row.hand, &row.plays)))?;
    }
    if !chart.by_card_count.is_empty() {
        let rows = chart.by_card_count.iter().map(|row| (row.to_label(), &row.plays));
        write_section(text, "by card count", rows)?;
    }
    writeln!(text, "{LEGEND}\n")?;
    write_exceptions(text, &chart.exceptions)
}

fn write_section<'a>(
    text: &mut String,
    title: &str,
    rows: impl Iterator<Item = (impl Display, &'a ByValue<Option<Cell>>)>,
) -> fmt::Result {
    let column_names = join_items(Value::ACE_LAST.map(|up| format!("{up:2}")), "\t");
    writeln!(text, "{}", format_heading(&format!("{title}\t{}", column_names.trim_end())))?;
    for (label, plays) in rows {
        let cells = Value::ACE_LAST.map(|up| plays[up].map_or(".".into(), format_cell));
        writeln!(text, "{label}\t{}", cells.join("\t"))?;
    }
    writeln!(text)
}

fn format_cell(cell: Cell) -> String {
    let color = match cell.play {
        Play::Stand => AnsiColor::Yellow,
        Play::Hit => AnsiColor::Red,
        Play::Double => AnsiColor::Green,
        Play::Split => AnsiColor::Cyan,
        Play::Surrender => AnsiColor::Magenta,
    };
    apply_style(color.on_default().bold(), cell)
}

fn write_exceptions(text: &mut String, exceptions: &[Exception]) -> fmt::Result {
    if exceptions.is_empty() {
        return writeln!(text, "There are no two-card exceptions.");
    }
    writeln!(text, "{}", format_heading("exception\tplay\tinstead of\tEV gain"))?;
    for Exception { cards, up, play, instead_of, gain } in exceptions {
        writeln!(
            text,
            "{} against {up}\t{play}\t{instead_of}\t{gain:7.4}",
            join_items(cards, ",")
        )?;
    }
    Ok(())
}
