//! The diagnostics of a batch, and the alignment of output lines with input rows.

use crate::support::*;

const ROWS_WITH_INVALID_SECOND_ROW: &str = "3s7s2c4s5h\nAhKhQhJh\nAhKhQhJhTh\n";

#[test]
fn invalid_row_ends_the_batch() {
    let stderr = "error: line 2: a hand needs 5 to 7 cards, not 4\n".into();
    let expected = CliOutput { status: 2, stdout: "1\n".into(), stderr };
    assert_eq!(run_cli("poker rank --input -", ROWS_WITH_INVALID_SECOND_ROW), expected);
}

#[test]
fn keep_going_prints_an_empty_line_for_an_invalid_row() {
    let output = run_cli("poker rank --input - --keep-going", ROWS_WITH_INVALID_SECOND_ROW);
    assert_eq!((output.status, &*output.stdout), (2, "1\n\n7462\n"));
}

#[test]
fn blank_rows_print_empty_lines_and_one_note() {
    let note = "note: rows with no cards, each with an empty output line: 2, the first on line 2\n";
    for (subcommand, hand, value) in
        [("poker rank", "AhKhQhJhTh", "7462"), ("colored score", "R5Y5G7B5Y7", "757")]
    {
        let command_line = format!("{subcommand} --input - --columns shown");
        let stdin = format!("id,shown\n1,\n,\n2,{hand}\n3, \n");
        let expected =
            CliOutput { status: 0, stdout: format!("\n{value}\n\n"), stderr: note.into() };
        assert_eq!(run_cli(&command_line, &stdin), expected);
        let json = run_cli(&format!("{command_line} --json"), &stdin).stdout;
        assert!(json.lines().map(str::is_empty).eq([true, false, true]), "{json}");
    }
}

#[test]
fn title_notes_are_limited_to_five() {
    let stdin = "title\n".repeat(9) + "AhKhQhJhTh\n";
    assert_eq!(run_cli("poker rank --input -", &stdin).stderr.lines().count(), 6);
    assert_fragments("poker rank --input -", &stdin, &["line 5,", "further titles"], &["line 6,"]);
}
