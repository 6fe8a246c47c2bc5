"""Curves and dots on two axes. A chart is narrow enough for a phone, and two fit side by side.

Only the numbers on the axes are drawn. Titles and legends are HTML, which wraps in any language.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from ..arrays import Floats
from ..messages import Message
from ..readable import number
from .lettering import text_width
from .page import PageBlock, Text

# In pixels, within the view box that `blocks.html` gives a chart.
WIDTH, TOP, BOTTOM, FONT_SIZE = 340, 10, 194, 11
# More points than this add to the file, and nothing to the picture.
MOST_POINTS = 300


class ChartLine(NamedTuple):
    # One without a name stays out of the legend.
    name: Text
    x: Sequence[float] | Floats
    y: Sequence[float] | Floats
    # A class of the style sheet.
    style: Literal["main", "second", "guide", "alert"] = "main"
    # With radii, the points are dots and not a line.
    radii: Sequence[float] | Floats | None = None


class ChartAxis(NamedTuple):
    title: Message
    is_share: bool = False
    from_zero: bool = True
    # The names of the places 0, 1, 2 and so on, in place of numbers.
    names: Sequence[str] = ()


class DrawnLine(NamedTuple):
    name: Text
    style: str
    line: str
    dots: list[tuple[float, float, float]]


class LineChart(NamedTuple):
    title: Message
    explanation: Message
    across: ChartAxis
    up: ChartAxis
    left: float
    right: float
    # Each number on an axis, after its place.
    x_ticks: list[tuple[float, str]]
    y_ticks: list[tuple[float, str]]
    marks: list[DrawnLine]


@dataclass(frozen=True)
class Charts(PageBlock):
    charts: Sequence[LineChart]


def _ticks(axis: ChartAxis, values: Floats) -> tuple[Floats, list[str]]:
    """Choose round numbers that enclose the values."""
    if axis.names:
        names = [name if len(name) <= 12 else name[:11] + "…" for name in axis.names]
        return np.arange(len(names), dtype=float), names
    values = np.append(values[np.isfinite(values)], [0.0] * axis.from_zero)
    low, high = (values.min(), values.max()) if len(values) else (0, 1)
    if high - low <= 1e-9 * abs(high):
        high = low + (abs(low) / 10 or 1)
    power = 10.0 ** math.floor(math.log10((high - low) / 5))
    step = next(power * k for k in (1, 2, 5, 10) if power * k * 5.001 >= high - low)
    ticks = step * np.arange(math.floor(low / step + 1e-6), math.ceil(high / step - 1e-6) + 1)
    if axis.is_share:
        return ticks, [number(100 * tick, 9) + "%" for tick in ticks]
    return ticks, [number(tick, 9) for tick in ticks]


def _scale(ticks: Floats, start: float, stop: float) -> Callable[[Floats], Floats]:
    span = ticks[-1] - ticks[0] or 1
    return lambda values: (start + (values - ticks[0]) / span * (stop - start)).round(1)


def chart(
    title: Message,
    explanation: Message,
    across: ChartAxis,
    up: ChartAxis,
    series: Sequence[ChartLine],
) -> LineChart:
    """Place the series and the numbers of the axes. Points that are undefined are left out."""
    xs, x_texts = _ticks(across, np.concatenate([one.x for one in series]))
    ys, y_texts = _ticks(up, np.concatenate([one.y for one in series]))
    # A reader's font may be wider by a fifth.
    x_room, y_room = (
        1.2 * max(text_width(text, FONT_SIZE) for text in texts) for texts in (x_texts, y_texts)
    )
    left, right = round(max(y_room + 8, x_room / 2)), round(WIDTH - max(x_room / 2, 10))
    to_x, to_y = _scale(xs, left, right), _scale(ys, BOTTOM, TOP)
    every = math.ceil((x_room + 6) * (len(xs) - 1) / (right - left)) or 1

    def mark(one: ChartLine) -> DrawnLine:
        x, y = to_x(np.asarray(one.x, float)), to_y(np.asarray(one.y, float))
        kept = np.flatnonzero(np.isfinite(x + y))
        if one.radii is not None:
            dots = [(float(x[at]), float(y[at]), float(one.radii[at])) for at in kept.tolist()]
            return DrawnLine(one.name, one.style, "", dots)
        if len(kept) > MOST_POINTS:
            # The last point on each pixel keeps a long curve's shape.
            kept = kept[np.append(True, np.diff(x[kept[1:]].round(), append=np.inf) != 0)]
        return DrawnLine(one.name, one.style, " ".join(f"{x[at]:g},{y[at]:g}" for at in kept), [])

    x_ticks = list(zip(to_x(xs).tolist(), x_texts, strict=True))[::every]
    y_ticks = list(zip(to_y(ys).tolist(), y_texts, strict=True))
    marks = [mark(one) for one in series]
    return LineChart(title, explanation, across, up, left, right, x_ticks, y_ticks, marks)
