"""The rake, chip and hidden hand arguments of `showdown`."""

from decimal import Decimal

import cardfold
import numpy as np
import pytest


def compute_payouts(**arguments):
    settlement = cardfold.showdown(
        ["AhAd", "KhKd", "QhQd"], board="2c7d9h3sJc", **{"bets": [10, 100, 100]} | arguments
    )
    return [seat.payout for seat in settlement.players]


@pytest.mark.parametrize(
    ("arguments", "expected_payouts"),
    [
        ({"rake": 14}, [28, 168, 0]),
        ({"rake": np.array([5, 1])}, [25, 179, 0]),
        ({"rake": [5, 0.5]}, [Decimal("25.00"), Decimal("179.50"), Decimal("0.00")]),
        ({"rake": "10%", "rake_cap": 4}, [27, 179, 0]),
        ({"rake": "5%", "chip": 5}, [30, 175, 0]),
        ({"bets": [Decimal("1E+1"), "1e2", 1e2], "dead_money": -0.0}, [30, 180, 0]),
    ],
)
def test_money_arguments_give_exact_payouts(arguments, expected_payouts):
    assert repr(compute_payouts(**arguments)) == repr(expected_payouts)


@pytest.mark.parametrize(
    ("arguments", "expected_message"),
    [
        ({"rake": [1]}, "one rake amount for each pot, 2 in total, but got 1"),
        ({"rake": 1, "rake_cap": 3}, "needs a percentage"),
        ({"bets": [1]}, "each of the 3 seats"),
        ({"bets": [1, 1, -1]}, "not an amount"),
        ({"chip": 3}, "not a multiple"),
        ({"dead_money": float("nan")}, "not an amount"),
        ({"dead_money": Decimal("1E+999999999999")}, "not an amount"),
    ],
)
def test_invalid_money_arguments_raise_value_error(arguments, expected_message):
    with pytest.raises(ValueError, match=expected_message):
        compute_payouts(**arguments)


def test_hidden_hand_wins_uncontested_pot():
    settlement = cardfold.showdown([None, "????", "fold"], bets=[5, 40, 24], game="plo5")
    assert [seat.payout for seat in settlement.players] == [0, 69, 0]


@pytest.mark.parametrize(
    ("bets", "rake", "expected_payouts"),
    [
        ([0.1, "0.10", Decimal("0.03")], 0.02, ["0.11", "0.10", "0.00"]),
        ([10.0, 10.0, 1.0], 0, ["11", "10", "0"]),
        ([100, 100, 0.1 + 0.2], 0, ["100.15", "100.15", "0.00"]),
    ],
)
def test_float_amounts_are_rounded_to_15_digits(bets, rake, expected_payouts):
    hands = ["AhKd", "AdKh", "muck"]
    settlement = cardfold.showdown(hands, board="2c7d9h3sJc", bets=bets, rake=rake)
    assert [str(seat.payout) for seat in settlement.players] == expected_payouts
