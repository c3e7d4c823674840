//! Reading files with one hand in each row.

use std::io::{BufRead, BufReader, Write};

use crate::support::*;

#[test]
fn colored_hands_are_scored() {
    assert_prints("colored score --input -", "R5Y5G7B5Y7\n", "757\n");
}

#[test]
fn missing_file_is_rejected() {
    assert_rejects("poker rank --input no-such-file", "", "no-such-file");
}

#[test]
fn numeric_cards_error_names_the_numbers_option() {
    for stdin in ["51 47 43 39 35\n", "2,1,2,13,2,12,2,11,2,10,9\n"] {
        assert_rejects("poker rank --input -", stdin, "--numbers");
        assert_rejects("poker rank --input - --columns 1-5", stdin, "--numbers");
    }
}

#[test]
fn non_card_cell_error_names_the_columns_option_unless_it_is_given() {
    assert_rejects("poker rank --input -", "id,cards\n1,AsKsQsJsTs\n", "--columns");
    let stdin = "AhKhQhJhTh\nAhKhQhJhTh won\n";
    assert_fragments("poker rank --input -", stdin, &["--columns"], &["--numbers"]);
    let (command_line, stdin) = ("poker rank --input - --columns hand", "hand\nAhKhQhJh won\n");
    assert_fragments(command_line, stdin, &["line 2"], &["--columns", "--numbers"]);
}

#[test]
fn invalid_first_data_row_is_not_skipped_as_a_header() {
    assert_rejects("poker rank --input -", "A K Q J T\n2c 3d 4h 5s 7c\n", "line 1: \"A\"");
    assert_rejects("colored score --input -", "5 5 7 5 7\nR5Y5G7B5Y7\n", "line 1: \"5\"");
    assert_rejects("poker rank --input - --columns 2", "id,hand\n1,NA\n2,AhKhQhJhTh\n", "line 2");
}

#[test]
fn numbered_labels_are_a_header() {
    let output = run_cli("poker rank --input -", "c1,c2,c3,c4,c5\nC2,C3,C4,C5,C6\n");
    assert_eq!((output.status, &*output.stdout), (0, "7454\n"));
}

#[test]
fn parallel_chunks_are_printed_in_input_order() {
    let contents = "AhKhQhJhTh\n3s7s2c4s5h\nbad\n".repeat(2) + &"AhKhQhJhTh\n".repeat(30_000);
    let directory = create_directory(&[("hands", &contents)]);
    let mut command = build_command("poker rank --input hands --json --keep-going");
    let output = run_command(command.current_dir(&directory), "");
    assert_eq!((output.status, output.stdout.lines().count()), (2, 30_006));
    for (line_number, line) in (1..).zip(output.stdout.lines()) {
        match line_number {
            3 | 6 => assert_eq!(line, ""),
            _ => assert!(line.starts_with(&format!("{{\"line\":{line_number},")), "{line}"),
        }
    }
}

#[test]
fn each_row_from_a_pipe_is_printed_before_the_next_is_read() {
    for (command_line, header) in
        [("poker rank --input -", ""), ("poker rank --input - --columns hand", "hand\n")]
    {
        let mut child = build_command(command_line).spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        let mut stdout_lines = BufReader::new(child.stdout.take().unwrap()).lines();
        write!(stdin, "{header}").unwrap();
        for (row, expected_value) in [("AhKhQhJhTh\n", "7462"), ("3s7s2c4s5h\r\n", "1")] {
            write!(stdin, "{row}").unwrap();
            assert_eq!(stdout_lines.next().unwrap().unwrap(), expected_value);
        }
        drop(stdin);
        assert!(child.wait().unwrap().success());
    }
}

#[cfg(target_os = "linux")]
#[test]
fn file_is_processed_if_no_thread_can_be_spawned() {
    let directory = create_directory(&[("hands", &"AhKhQhJhTh\n".repeat(30_000))]);
    let mut command = build_command("poker rank --input hands");
    command.current_dir(&directory).env("RUST_MIN_STACK", UNSATISFIABLE_STACK_SIZE);
    let expected = CliOutput { status: 0, stdout: "7462\n".repeat(30_000), stderr: String::new() };
    assert_eq!(run_command(&mut command, ""), expected);
}
