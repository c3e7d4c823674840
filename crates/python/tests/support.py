"""Helpers that several test modules share."""

from pathlib import Path

import cardfold
import numpy as np
import pytest
from cardfold import blackjack, colored, paperfold, symmetry

SAMPLE_HISTORIES = Path(__file__).parents[3] / "docs" / "history.in" / "exports"

MODULES = [cardfold, blackjack, colored, paperfold, symmetry]
PUBLIC_CALLABLES = {
    f"{module.__name__}.{name}": getattr(module, name)
    for module in MODULES
    for name in module.__all__
    if callable(getattr(module, name))
}


def deal_cards(row_count, card_count, deck_size=52):
    """Return a reproducible array with `card_count` distinct ordinals in each row."""
    sort_keys = np.random.default_rng(card_count).random((row_count, deck_size))
    return sort_keys.argsort(axis=1)[:, :card_count].copy()


def assert_expression_raises(expression, exception_type, message_pattern, **variables):
    """Evaluate `expression` with `variables` and the names of `cardfold` in scope."""
    with pytest.raises(exception_type, match=message_pattern):
        eval(expression, vars(cardfold) | variables)
