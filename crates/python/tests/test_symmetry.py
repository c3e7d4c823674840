"""Suit isomorphism indices."""

import pytest
from cardfold import symmetry
from support import deal_cards


def test_array_indices_match_scalar_indices_and_round_trip():
    indexer, hands = symmetry.Indexer([2, 3]), deal_cards(2000, 5)
    indices = indexer.indices(hands)
    assert indices.tolist() == [indexer.index([hand[:2], hand[2:]]) for hand in hands]
    assert (indexer.indices(indexer.hands(indices)) == indices).all()
    assert indexer.unindex(indices[0]) == symmetry.canonical([hands[0, :2], hands[0, 2:]]).rounds


def test_index_out_of_range_names_its_row():
    indexer = symmetry.Indexer([2, 3])
    with pytest.raises(ValueError, match="row 1"):
        indexer.hands([0, indexer.count])


def test_indexer_without_rounds_is_rejected():
    with pytest.raises(ValueError, match="1 to 5 rounds"):
        symmetry.Indexer([])
