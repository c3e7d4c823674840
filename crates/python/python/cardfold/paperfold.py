"""The paperfolding sequence and the dragon curve."""

from dataclasses import dataclass

from ._native import Picture, at, bounds, creases, draw, locate, path
from ._result import Result

__all__ = ["Bounds", "Picture", "Vertex", "at", "bounds", "creases", "draw", "locate", "path"]


@dataclass(frozen=True, repr=False)
class Vertex(Result):
    """A vertex of the curve, with the heading of its outgoing step. Vertex 0 has no crease."""

    x: int
    y: int
    heading: str
    crease: int | None


@dataclass(frozen=True, repr=False)
class Bounds(Result):
    """The bounding box of a curve. All four bounds are inclusive."""

    min_x: int
    max_x: int
    min_y: int
    max_y: int
