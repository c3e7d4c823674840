//! Header detection by names. The cards crate tests detection by positions.

use crate::support::{assert_entries, read_entries};

#[test]
fn invalid_header_error_names_the_cause() {
    let get_last_entry =
        |text: &str, columns| read_entries(text.as_bytes(), columns).pop().unwrap();
    assert_eq!(
        get_last_entry("x,y,z\na,x\n", &["a", "b"]),
        "no header has a column named \"b\"; the closest line is \"a,x\""
    );
    assert!(get_last_entry("a,A\n", &["a"]).starts_with("the column \"a\" is named twice"));
    assert!(get_last_entry("a\0,\0b\0", &["a"]).starts_with("line 1 is not text"));
}

#[test]
fn space_delimiter_requires_positions_to_be_enabled() {
    assert!(read_entries(&b"a b\n1 2\n"[..], &["a"]).pop().unwrap().starts_with("no header"));
}

#[test]
fn quoted_blank_line_is_a_record_only_below_one_column_header() {
    let expected = ["1: title \"Report\"", "4: ", "5: x", "6: "];
    assert_entries("Report\n\"\"\na\n\"\"\nx\n\"\"\n", &["a"], &expected);
    assert_entries("a,b\n\"\"\nx,y\n\"\"\n", &["a"], &["3: x"]);
}

#[test]
fn numeric_names_are_unambiguous_unless_positions_are_enabled() {
    assert_entries("0,1,2\nx,y,z\n", &["1", "2"], &["2: y/z"]);
}
