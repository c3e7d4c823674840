"""The player, accuracy, seed and money arguments of `equity`."""

import cardfold
import pytest
from cardfold import Range
from support import assert_expression_raises


def test_players_may_be_ordinals_ranges_or_partial_hands():
    expected = cardfold.equity(["AhKh", "QQ+", "Ts*", "random"], board="Jh7h2c9d")
    assert cardfold.equity([[50, 46], Range("QQ+"), ["Ts"], []], board=[38, 22, 0, 29]) == expected


def test_game_defaults_to_that_of_range_player():
    expected = cardfold.equity(["AA", "KK"], game="plo", board="Ts7h2c")
    assert cardfold.equity([Range("AA", "plo"), "KK"], board="Ts7h2c") == expected


def test_result_is_independent_of_thread_count():
    arguments = {"players": ["random"] * 3, "samples": 2e5, "seed": 7}
    assert cardfold.equity(**arguments, threads=1) == cardfold.equity(**arguments, threads=3)


def test_seed_none_selects_default_seed():
    arguments = {"players": ["random"] * 3, "samples": 1000}
    assert cardfold.equity(**arguments, seed=None) == cardfold.equity(**arguments)
    assert cardfold.equity(**arguments, seed=None) != cardfold.equity(**arguments, seed=1)


@pytest.mark.parametrize(
    ("expression", "expected_message"),
    [
        ("equity(['AhKh', 'QZ'])", "player 2"),
        ("equity(['AhKh', [52]])", "player 2"),
        ("equity(['AhKh', 'QQ'], exact=True, samples=5)", "only one"),
        ("equity(['AhKh', 'QQ'], samples=2.5)", "not an integer"),
        ("equity(['AhKh', 'QQ'], threads=0)", "1 to 256, not 0"),
        ("equity(['AhKh', 'QQ'], rake=1)", "require bets"),
        ("equity(['AhKh', 'QQ'], bets=[1])", "each of the 2 seats, but got 1"),
        ("equity(['AhKh', 'QQ'], bets=[1, -1])", "bets: .*not an amount"),
        ("equity([None, 'AhKh', 'QZ'], bets=[1, 2, 2])", "player 3"),
        ("equity([Range('66+'), Range('JJ', '6+')])", "of holdem, .* of short-deck"),
    ],
)
def test_invalid_argument_raises_value_error(expression, expected_message):
    assert_expression_raises(expression, ValueError, expected_message)
