"""What a chart is given to draw."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from treewright.engine.messages import Message

from .text import literal, number


@dataclass(frozen=True)
class Series:
    """A guide is a faint line for comparison. Marks are single points, drawn over all else."""

    label: Message | str | None
    x: Sequence[float] | Any
    y: Sequence[float] | Any
    kind: Literal["line", "scatter", "bars", "guide", "marks"] = "line"
    # The number of its colour and sign. By default, its place among the series.
    colour: int | None = None
    sign: str | None = None


@dataclass(frozen=True)
class Axis:
    """By default an axis spans the data, with round ticks."""

    label: Message | str | None = None
    low: float | None = None
    high: float | None = None
    format: Callable[[float], str] = number
    # Ticks of one's own: where each stands, and its text.
    ticks: Sequence[tuple[float, str]] | None = None
    whole: bool = False
    log: bool = False

    def place(self, value: float) -> float:
        return math.log10(max(value, 1e-300)) if self.log else value

    def layout(self, values: list[float], most: int) -> tuple[float, float, dict[float, str]]:
        """Choose the ends and the ticks, for values that have been placed."""
        low = min(values) if self.low is None else self.place(self.low)
        high = max(values) if self.high is None else self.place(self.high)
        if high - low <= abs(high) * 1e-12:
            margin = abs(high) / 10 or 1
            low, high = low - margin, high + margin
        if self.ticks is not None:
            ticks = list(self.ticks)[:: math.ceil(len(self.ticks) / most) or 1]
            return low, high, {self.place(at): literal(text) for at, text in ticks}
        if self.log:
            powers = range(math.floor(low), math.ceil(high) + 1)
            marks = [step * 10.0**power for power in powers for step in (1, 2, 5)]
            marks = marks if len(marks) <= most + 3 else marks[::3]
        else:
            marks = round_ticks(low, high, most, whole=self.whole)
        inside = [mark for mark in marks if low <= self.place(mark) <= high]
        texts = list(map(self.format, inside))
        if len(set(texts)) < len(texts):
            texts = [number(mark, 12) for mark in inside]
        return low, high, dict(zip(map(self.place, inside), texts, strict=True))


def round_ticks(low: float, high: float, most: int, *, whole: bool = False) -> list[float]:
    """List multiples of 1, 2 or 5 times a power of ten."""
    least = max((high - low) / max(most, 2), float(whole))
    power = 10.0 ** math.floor(math.log10(least))
    step = next(size * power for size in (1, 2, 5, 10) if size * power >= least * (1 - 1e-9))
    first, last = math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9)
    return [min(max(index * step, low), high) for index in range(first, last + 1)]


Plot = tuple[Sequence[Series], Axis, Axis]
