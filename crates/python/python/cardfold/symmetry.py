"""Suit isomorphism: canonical forms and dense indices of hands and boards."""

from dataclasses import dataclass

from ._native import Indexer, boards, canonical
from ._result import Result

__all__ = ["Canonical", "Indexer", "WeightedBoard", "boards", "canonical"]


@dataclass(frozen=True, repr=False)
class Canonical(Result):
    """A hand's canonical form, the suit permutation to it, and its isomorphism class's size."""

    rounds: list[list[str]]
    renaming: dict[str, str]
    weight: int


@dataclass(frozen=True, repr=False)
class WeightedBoard(Result):
    """A canonical board, and the number of boards that it represents."""

    cards: list[str]
    weight: int
