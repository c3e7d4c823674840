//! Ranges from `@FILE` and `@-`.

use std::fmt::Write;

use cardfold_cards::CardSet;

use crate::support::*;

#[test]
fn range_is_read_from_a_file_with_bom_and_crlf() {
    let directory = create_directory(&[("export", "\u{FEFF}AsKsQhJd:0.5,\r\nAdKdQcJc@25,\r\n")]);
    for (command_line, expected_fragment) in [
        ("poker range @export --game plo", "combos: 2, weight: 0.75"),
        ("poker equity @export 22 --game plo --board 7h8h9h --combos", "Ad Kd Qc Jc"),
    ] {
        let output = run_command(build_command(command_line).current_dir(&directory), "");
        assert!(output.stdout.contains(expected_fragment), "{output:?}");
    }
}

#[test]
fn with_clause_follows_a_path_unless_it_is_part_of_the_file_name() {
    let directory = create_directory(&[("opens", "22+,\nAK\n"), ("opens with aces", "AA")]);
    let summarize_range = |argument| {
        let mut command = build_command("poker range --json --board Ah7d2c");
        let output = run_command(command.arg(argument).current_dir(&directory), "");
        assert_eq!(output.status, 0, "{output:?}");
        output.stdout
    };
    assert_eq!(summarize_range("@opens with set"), summarize_range("22+,AK with set"));
    assert_eq!(summarize_range("@opens WITH set"), summarize_range("22+,AK with set"));
    assert_eq!(summarize_range("@opens with aces"), summarize_range("AA"));
}

#[test]
fn range_is_read_from_standard_input() {
    assert_eq!(run_json("poker range @-", "QQ+\nAK\n")["combos"], 34);
    assert_eq!(run_json("poker range @- with set --board Qh7d2c", "QQ+\nAK\n")["combos"], 3);
    assert_eq!(
        run_json("poker equity AhKh @- --board Jh7h2c", "QQ+\n"),
        run_json("poker equity AhKh QQ+ --board Jh7h2c", "")
    );
}

#[test]
fn standard_input_cannot_be_read_twice() {
    for subcommand in ["range", "equity", "outs"] {
        assert_rejects(&format!("poker {subcommand} @- @-"), "AA", "can be read only once");
    }
    assert_rejects("poker equity @- --input - --seat 1 --seat 2", "AA,KK", "cannot be used with");
}

#[test]
fn missing_file_and_directory_are_rejected() {
    assert_rejects("poker range @no-such-file", "", "cannot read \"no-such-file\"");
    assert_rejects("poker range @.", "", "it is a directory");
}

#[test]
fn file_above_the_size_limit_is_rejected_instead_of_truncated() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len((64 << 20) + 1).unwrap();
    assert_rejects(&format!("poker range @{}", file.path().display()), "", "too long for a range");
}

#[test]
fn binary_file_is_rejected_without_quoting_its_bytes() {
    let zip_header = "PK\x03\x04\x14\0\x06\0[Content_Types].xml";
    assert_rejects("poker range @-", zip_header, "contains binary data");
    assert_fragments("poker range @-", zip_header, &[".xlsx"], &["PK"]);
}

#[test]
fn export_of_every_omaha_hand_is_summarized_without_echoing_it() {
    let mut export = String::from("hand,weight,ev\n");
    for (index, hand) in CardSet::FULL.subsets(4).enumerate() {
        hand.iter().for_each(|card| write!(export, "{card}").unwrap());
        writeln!(export, ",0.{}25,-1234.5678901234", index % 10).unwrap();
    }
    assert!(export.len() > 8_000_000);
    let CliOutput { status, stdout, stderr } = run_cli("poker range @- --game omaha", &export);
    assert_eq!(status, 0, "{stderr}");
    assert!(stdout.contains("combos: 270725,") && stdout.len() < 2000, "{stdout:.2000}");
}
