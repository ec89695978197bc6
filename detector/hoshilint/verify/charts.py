"""The chart that a claim names: the one in the data if there is one, and else one that follows from the data."""

from collections.abc import Hashable, Mapping

from hoshilint.astro.cast import composite_chart, in_tradition, solar_return_chart
from hoshilint.astro.chart import Chart, is_person
from hoshilint.astro.divisions import division
from hoshilint.astro.stated import Stated
from hoshilint.claims import CLIENT, MOVING, NATAL, PARTNER, PARTNER_IF_ANY, ChartRef
from hoshilint.verify.verdicts import Judgement

SOLAR_RETURN = "return"
# Someone with no chart, where the data has a partner who is not that person.
SOMEONE = "someone"


class Charts:
    """`bound` gives the frame of each person that the text names: CLIENT, a frame's name, or None for no chart."""

    def __init__(self, chart: Chart, bound: Mapping[str, str | None] | None = None) -> None:
        self.chart = chart
        self.people = [CLIENT, *(name for name in chart.frames if is_person(name))]
        self.bound = {CLIENT: CLIENT, **{name: name for name in self.people}, **(bound or {})}
        self.bound[PARTNER_IF_ANY] = PARTNER if PARTNER in self.people else CLIENT
        self._found: dict[tuple[str | None, str, str | None], Chart | None] = {}
        self._empty: dict[int, Chart] = {}  # by the identity of a chart in `_found`
        self.judged: dict[Hashable, Judgement] = {}  # facts of the moving sky

    def binding(self, bound: Mapping[str, str | None]) -> "Charts":
        charts = Charts(self.chart, bound)
        charts._found = self._found
        return charts

    def replacing(self, old: Chart, new: Chart) -> "Charts":
        """The same, but for one chart that has already been found."""
        charts = Charts(self.chart, self.bound)
        charts._found = {key: new if chart is old else chart for key, chart in self._found.items()}
        return charts

    def named(self, ref: ChartRef) -> ChartRef:
        """The same chart under the data's name for its person."""
        person = self.bound.get(ref.person)
        if person is None:
            person = SOMEONE if PARTNER in self.people else PARTNER
        return ref if person == ref.person else ref._replace(person=person)

    def find(self, ref: ChartRef) -> Chart | None:
        key = self.bound.get(ref.person), ref.technique, ref.tradition
        if key not in self._found:
            self._found[key] = self._derive(*key)
        return self._found[key]

    def has(self, ref: ChartRef) -> bool:
        """Whether anything said of that chart could be checked."""
        is_cast = ref.technique in (*MOVING, SOLAR_RETURN) and self.chart.as_of is not None
        return is_cast or self.find(ref) is not None

    def birth(self, ref: ChartRef) -> Chart | None:
        """The birth chart that this one is cast from, or moves through."""
        return self.find(ChartRef(ref.person, NATAL, "jyotish" if _division(ref.technique) else ref.tradition))

    def solar_return(self, ref: ChartRef, year: int) -> Chart | None:
        """Cast from the birth chart, for data that has no such frame."""
        key = self.bound.get(ref.person), f"{SOLAR_RETURN} {year}", ref.tradition
        if key not in self._found:
            birth = self.birth(ref)
            self._found[key] = birth and solar_return_chart(birth, year)
        return self._found[key]

    def empty(self, birth: Chart) -> Chart:
        """One with a birth chart's conventions, and no bodies yet."""
        if id(birth) not in self._empty:
            self._empty[id(birth)] = birth.derived(Stated())
        return self._empty[id(birth)]

    def _derive(self, person: str | None, technique: str, tradition: str | None) -> Chart | None:
        if technique == "composite":
            partner = self.chart.frames.get(PARTNER)
            return self.chart.frames.get(technique) or (partner and composite_chart(self.chart, partner))
        if person is None:
            return None
        own = self.chart if person == CLIENT else self.chart.frames[person]
        if technique == NATAL:
            return _in_tradition(own, tradition)
        number = _division(technique)
        birth = self.find(ChartRef(person, NATAL, "jyotish" if number else tradition))
        for holder in (birth, own, *((self.chart,) if technique == "transit" else ())):
            shown = holder.frames.get(technique) if holder else None
            if shown and (birth is None or shown.tradition == birth.tradition):
                return shown
        return division(birth, number) if birth and number else None


def _division(technique: str) -> int:
    return int(technique[1:]) if technique[:1] == "d" and technique[1:].isdigit() else 0


def _in_tradition(chart: Chart, tradition: str | None) -> Chart | None:
    if tradition in (None, chart.tradition):
        # Data that holds nothing but frames has its natal chart among them.
        return chart if chart.points or chart.houses else chart.frames.get(chart.tradition, chart)
    return chart.frames.get(tradition or "") or in_tradition(chart, "jyotish" if tradition == "jyotish" else "western")
