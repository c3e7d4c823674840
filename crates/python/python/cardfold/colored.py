"""Scores of five colored cards. A card has a color (R, B, Y or G) and a number from 1 to 9."""

from dataclasses import dataclass

from ._native import odds, score, scores
from ._result import Result

__all__ = ["Odds", "RuleOdds", "Score", "ScoreOdds", "odds", "score", "scores"]


@dataclass(frozen=True, repr=False)
class Score(Result):
    """A score, with its rule number from 1 to 9 and its formula."""

    score: int
    rule: int
    description: str
    arithmetic: str


@dataclass(frozen=True, repr=False)
class RuleOdds(Result):
    """The count and the probability of the hands that one rule applies to."""

    rule: int
    hands: int
    probability: float


@dataclass(frozen=True, repr=False)
class ScoreOdds(Result):
    """The count and the probability of the hands with one score."""

    score: int
    hands: int
    probability: float


@dataclass(frozen=True, repr=False)
class Odds(Result):
    """The distribution over all completions of a hand, by rule and by score."""

    hands: int
    mean: float
    rules: list[RuleOdds]
    scores: list[ScoreOdds]
