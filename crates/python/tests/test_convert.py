"""The accepted forms of cards, numbers and arrays, and the errors for invalid ones."""

import itertools

import cardfold
import numpy as np
import pandas as pd
import pytest
from support import assert_expression_raises, deal_cards


@pytest.mark.parametrize(
    "cards",
    ["ahkh|qhjh10h", ["Ah", "Kh Qh", 38, 34], (50, 46, 42, 38, 34), {50, 46, 42, 38, 34}],
)
def test_cards_may_be_strings_or_ordinals(cards):
    assert cardfold.value(cards) == 7462


@pytest.mark.parametrize(
    ("expression", "expected_message"),
    [
        ("value('Ah Ah Qh Jh Th')", "repeats a card"),
        ("value([50, 'Ah', 1, 2, 3])", "Ah appears twice"),
        ("value([2**70, 0, 1, 2, 3])", "is not a card"),
        ("value('AhKhQhJhTh', game='bridge')", "bridge"),
        ("value('AhKhQhJhTh', game='plo', hole_cards=7)", "hole_cards: .* not 7"),
        ("value('AhKhQhJhTh', game='plo5', hole_cards=4)", "hole_cards: .* not 4"),
        ("hand_class(-1)", "-1 is out of range"),
        ("hand_class(2.5)", "2.5 is not an integer"),
        ("equity(infinite_players)", "limit of 1048576 items"),
    ],
)
def test_invalid_argument_raises_value_error(expression, expected_message):
    infinite_players = itertools.repeat("random")
    assert_expression_raises(
        expression, ValueError, expected_message, infinite_players=infinite_players
    )


@pytest.mark.parametrize(
    "expression",
    [
        "value(5)",
        "value([True] * 5)",
        "value(frame)",
        "equity('AhKh')",
        "showdown(['AhAd', None], bets={1: 5, 2: 5})",
        "blackjack.hand(22, 5)",
        "blackjack.hand(frame, 5)",
        "blackjack.edge(decks=True)",
    ],
)
def test_type_error_names_expected_type(expression):
    frame = pd.DataFrame([[50, 46, 42, 38, 34]])
    assert_expression_raises(expression, TypeError, "expected", frame=frame)


def make_unaligned_copy(array):
    copy = np.zeros(array.nbytes + 1, np.uint8)[1:].view(array.dtype).reshape(array.shape)
    copy[:] = array
    return copy


LAYOUT_CONVERTERS = [
    *(lambda hands, dtype=dtype: hands.astype(dtype) for dtype in [*"bBhHiIlLqQ", ">i4", "O"]),
    np.asfortranarray,
    lambda hands: hands[:, ::-1],
    lambda hands: np.repeat(hands, 2, axis=0)[::2],
    make_unaligned_copy,
    np.ndarray.tolist,
    pd.DataFrame,
    lambda hands: pd.DataFrame(hands).astype("Int8"),
    lambda hands: pd.DataFrame(hands).astype({0: "uint8"}),
    lambda hands: pd.DataFrame(hands).astype({0: "uint64"}),
    lambda hands: pd.DataFrame(hands).astype({0: "UInt64", 1: "Int64"}),
]


@pytest.mark.parametrize("convert_layout", LAYOUT_CONVERTERS)
@pytest.mark.parametrize("card_count", [5, 6, 7])
def test_array_may_have_any_integer_type_and_layout(convert_layout, card_count):
    hands = deal_cards(1100, card_count)
    values = cardfold.values(convert_layout(hands))
    assert values.dtype == np.uint16
    assert values.tolist() == [cardfold.value(hand) for hand in hands]


@pytest.mark.parametrize("invalid_ordinal", [52, -1, 256 + 7, -(2**63)])
def test_error_names_first_invalid_row(invalid_ordinal):
    hands = np.tile(deal_cards(1000, 7), (200, 1))
    hands[[70_001, 150_000], 3] = invalid_ordinal
    with pytest.raises(ValueError, match=f"row 70001: {invalid_ordinal} is not a card"):
        cardfold.values(hands)
    hands[69_000] = 51
    with pytest.raises(ValueError, match="row 69000: As appears twice"):
        cardfold.values(hands, threads=1)


@pytest.mark.parametrize(
    ("hands", "expected_message"),
    [
        ([0, 1, 2, 3, 4], "shape"),
        ([[0.0, 1, 2, 3, 4.5]], "integers"),
        ([[0, 1, 2, 3]], "row 0: a hand needs"),
        (np.zeros((3, 0), int), "row 0: a hand needs"),
        (np.ma.masked_equal([[0, 1, 2, 3, 4]], 4), "masked"),
        (pd.DataFrame([[0, 1, 2, 3, None]], dtype="Int8"), "integers"),
        (pd.DataFrame([[2**64 - 1, 1, 2, 3, 4]]), f"row 0: {2**64 - 1} is not a card"),
        (pd.DataFrame([[-1, 1, 2, 3, 4]]).astype({1: "uint64"}), "row 0: -1 is not a card"),
        (pd.DataFrame([[0, 1, 2, 3, 4]]).astype({0: float}), "integers"),
    ],
)
def test_invalid_array_raises_value_error(hands, expected_message):
    with pytest.raises(ValueError, match=expected_message):
        cardfold.values(hands)


def test_empty_array_gives_empty_result():
    assert cardfold.values(np.zeros((0, 7), int)).shape == (0,)
