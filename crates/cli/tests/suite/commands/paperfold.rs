//! `cardfold paperfold`.

use crate::support::*;

#[test]
fn point_is_one_argument_or_two() {
    for point in ["-2,1", "-2 1", "-2, 1", "(-2, 1)", "-- -2 1", "-2 --pattern 0 1"] {
        assert_prints(&format!("paperfold locate {point}"), "", "7 11\n");
    }
    assert_eq!(run_command(build_command("paperfold locate").arg("(-2, 1)"), "").stdout, "7 11\n");
    assert_prints("paperfold locate (-2, -4)", "", "28 44\n");
}

#[test]
fn options_may_precede_or_follow_a_negative_coordinate() {
    for arguments in ["-2,1 --json", "--json -2,1", "-2 1 --json", "-2,1 --pattern 0 --json"] {
        assert_prints(&format!("paperfold locate {arguments}"), "", "{\"vertices\":[7,11]}\n");
    }
}

#[test]
fn point_without_exactly_two_coordinates_is_rejected() {
    assert_rejects("paperfold locate -2", "", r#""-2": a point is two integers"#);
    assert_rejects("paperfold locate -2,1 3", "", r#""-2,1 3": a point is two integers"#);
}

#[test]
fn streamed_json_has_the_same_values_as_text() {
    let json_lines = run_cli("paperfold path 9 --json", "").stdout;
    let format_point = |line: &str| {
        let point: serde_json::Value = serde_json::from_str(line).unwrap();
        [&point["x"], &point["y"]].map(ToString::to_string).join(",") + "\n"
    };
    assert_prints(
        "paperfold path 9",
        "",
        &json_lines.lines().map(format_point).collect::<String>(),
    );
    assert_eq!(json_lines.lines().count(), 513);
    assert_eq!(run_json("paperfold creases 3", "")["creases"], "0010011");
}
