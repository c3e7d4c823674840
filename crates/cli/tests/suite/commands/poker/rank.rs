//! `cardfold poker rank` for one hand.

use crate::support::*;

#[test]
fn inline_board_is_merged_with_the_board_option() {
    assert_prints("poker rank AhKh|QhJh --board Th", "", "7462  royal flush  (Ah Kh Qh Jh Th)\n");
}

#[test]
fn repeated_card_is_rejected() {
    assert_rejects("poker rank AhKh|QhJhTh --board Th", "", "Th appears twice");
    assert_rejects("poker rank AhKh|QhJhAh", "", "\"Ah\" at character 10 repeats");
}
