"""Plots, and their display in notebooks."""

import cardfold
import pytest
from cardfold import Range
from support import assert_expression_raises


def test_result_with_combos_displays_its_heat_map():
    odds = cardfold.equity([None, "AhKh", "QQ+"], board="Jh7h2c", combos=True, bets=[1, 5, 5])
    assert odds._repr_svg_() == odds.plot().svg()
    assert "Equity by hand: player 3" in odds._repr_html_()


def test_result_without_a_grid_displays_as_text():
    for displayed_object in [
        cardfold.equity(["AhKh", "QQ+"], board="Jh7h2c"),
        cardfold.equity(["AhKh", "QsQd"], board="Jh7h2c", combos=True),
        cardfold.equity(["AAKK", "QQTT"], game="plo", board="Jh7h2c", combos=True),
        Range("AA", "plo"),
    ]:
        assert displayed_object._repr_svg_() is None
        assert displayed_object._repr_html_() is None


def test_save_to_missing_directory_raises_os_error(tmp_path):
    with pytest.raises(FileNotFoundError, match="missing"):
        Range("AA").plot().save(tmp_path / "missing" / "range.svg")


@pytest.mark.parametrize(
    ("expression", "expected_message"),
    [
        ("Range('AA').plot().save('range.jpg')", "svg or .png"),
        ("Range('AA', 'plo').plot()", "4 cards"),
        ("equity(['AK', 'QQ']).plot()", "equity by combo"),
        ("equity(['AK', 'QQ'], combos=True).plot(['AK'])", "2 players, but got 1"),
    ],
)
def test_invalid_plot_raises_value_error(expression, expected_message):
    assert_expression_raises(expression, ValueError, expected_message)
