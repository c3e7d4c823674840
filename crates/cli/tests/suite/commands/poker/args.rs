//! The arguments that the poker commands share.

use crate::support::*;

#[test]
fn unquoted_range_with_spaces_is_rejected() {
    assert_rejects("poker equity QQ+, AK random", "", "\"QQ+,\" begins or ends with a comma");
    assert_rejects("poker equity AhKh QQ+ ,AK", "", "\",AK\" begins or ends with a comma");
}

#[test]
fn hand_size_must_match_the_variant() {
    assert_rejects("poker rank AhKhQhJh|2c3c4c --game plo5", "", "needs 5 cards, not 4");
    let command_line = "poker rank --input - --game plo --hole-cards 6";
    assert_rejects(command_line, "AhKhQhJh|2c3c4c\n", "needs 6 cards");
    assert_rejects("poker showdown AhKhQhJh fold --game big-o", "", "seat 1");
    assert_rejects("poker range AA --hole-cards 4", "", "--hole-cards");
}

#[test]
fn card_on_the_board_and_among_the_dead_cards_is_rejected() {
    assert_rejects("poker range AA --board Ah7d2c --dead Ah", "", "Ah appears twice");
}
