"""Paperfolding pictures and size limits."""

import pytest
from cardfold import paperfold


def test_saved_file_equals_png(tmp_path):
    picture = paperfold.draw(5)
    picture.save(tmp_path / "curve.png")
    assert (tmp_path / "curve.png").read_bytes() == picture.png() == picture._repr_png_()


@pytest.mark.parametrize(
    ("function", "expected_message"),
    [(paperfold.creases, "start and count"), (paperfold.path, "at most 26 folds, not 40")],
)
def test_result_above_size_limit_is_rejected(function, expected_message):
    with pytest.raises(ValueError, match=expected_message):
        function(40)
