//! Prints the named columns of a table on standard input, separated by tabs.

use std::io::{self, Write};

use cardfold_table::{Entry, Reader};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut reader = Reader::new(io::stdin().lock(), std::env::args().skip(1));
    let mut stdout = io::stdout().lock();
    while reader.fill()? {
        while let Some(entry) = reader.next_entry()? {
            match entry {
                Entry::Row(row) => {
                    let cells: Vec<_> = row.cells().map(String::from_utf8_lossy).collect();
                    writeln!(stdout, "{}", cells.join("\t"))?;
                }
                Entry::Misaligned(error) => eprintln!("line {}: {error}", error.line),
                Entry::Title(title) => eprintln!("skipped line {}, {}", title.number, title.text),
            }
        }
    }
    Ok(())
}
