//! `cardfold judge`.

use proptest::prelude::*;

use crate::support::*;

#[test]
fn output_matches_each_contest_format() {
    assert_prints("judge poker", "3S 7S 2C 4S 5H\n", "1\n");
    assert_prints("judge colored", "\u{FEFF}B 3\r\nB 7\r\nR 1\r\nB 2\r\nY 7", "207\n");
    assert_prints("judge blackjack", "2\n4\n2\n2\n2\n7\n1\n11\n", "#1 STOP\n#2 GAZUA\n");
    assert_prints("judge paperfold", "3\n", "[0,0,1,0,0,1,1]\n");
}

#[test]
fn malformed_input_is_rejected_with_its_location() {
    assert_rejects("judge poker", "AS KS QS JS TS 9S", "not 6");
    assert_rejects("judge blackjack", "2\n1\n5\n", "case 2 of 2: the input ends");
    assert_rejects("judge blackjack", "1\n1\n5\n6\n", "line 4: expected the end of the input");
    assert_rejects("judge blackjack", "1\n0\n", "1 to 52");
    assert_rejects("judge paperfold", "3 4", "\"4\"");
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 100,
        rng_seed: proptest::test_runner::RngSeed::Fixed(9778),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn arbitrary_input_gives_either_a_solution_or_an_error(
        problem in "poker|colored|blackjack|paperfold",
        stdin in "(([0-9]|11|-3|AS|R 1|é|\0|\u{1b})[ \n]){0,8}",
    ) {
        let CliOutput { status, stdout, stderr } = run_cli(&format!("judge {problem}"), &stdin);
        let is_solved = status == 0 && stderr.is_empty();
        let is_rejected = status == 2 && stdout.is_empty() && !stderr.is_empty();
        prop_assert!(is_solved || is_rejected);
        prop_assert!(!stderr.trim_end().contains(char::is_control));
    }
}
