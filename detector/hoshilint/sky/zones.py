"""Which stretch of the circle something is in. Only near an edge does that take the ephemeris."""

from bisect import bisect
from collections.abc import Callable, Iterable


class Zones:
    """The circle, cut at some edges. An edge belongs to the zone that follows it."""

    def __init__(self, edges: Iterable[float]) -> None:
        cuts = sorted({edge % 360 for edge in edges})
        self._edges = [cuts[-1] - 360, *cuts, cuts[0] + 360, cuts[0] + 720]

    def find(self, rough: float, error: float, exact: Callable[[], float]) -> tuple[float, float]:
        """The middle of the zone, and the degrees that surely lie between the longitude and either edge."""
        low, high = self._around(at := rough % 360)
        room = min(at - low, high - at) - error
        if room <= 0:
            low, high = self._around(exact() % 360)
        return (low + high) / 2 % 360, max(room, 0.0)

    def _around(self, at: float) -> tuple[float, float]:
        above = bisect(self._edges, at)
        return self._edges[above - 1], self._edges[above]
