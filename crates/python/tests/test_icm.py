"""The arguments of `icm`."""

from decimal import Decimal

import cardfold
import numpy as np
import pytest
from support import assert_expression_raises


def test_amounts_may_be_arrays_or_decimals():
    assert cardfold.icm(np.array([3000, 1000]), (Decimal(70), 30.0)) == [60, 40]


@pytest.mark.parametrize(
    ("expression", "exception_type", "expected_message"),
    [
        ("icm([10, 20], [5, 3, 2])", ValueError, "3 prizes for 2 players"),
        ("icm([10, float('nan')], [5])", ValueError, "stack 2"),
        ("icm({'a': 10, 'b': 20}, [5])", TypeError, "expected a list"),
    ],
)
def test_invalid_argument_raises(expression, exception_type, expected_message):
    assert_expression_raises(expression, exception_type, expected_message)
