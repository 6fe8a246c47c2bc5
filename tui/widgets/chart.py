"""Charts, drawn by plotext in the theme's colours."""

import math
from collections.abc import Iterator, Sequence

import plotext
from rich.cells import cell_len
from rich.style import Style
from rich.text import Text
from textual.geometry import Size

from treewright.engine.messages import Message

from ..glyphs import ascii_mode
from ..themes import palette
from ..views.series import Axis, Series
from ..views.text import Line, literal, shorten
from .labels import shown
from .sheet import Sheet, segments_of

MOST_POINTS = 200
# A chart of fewer lines gives the lines of its frame and caption to the curves.
LOW = 15
# Each series has a sign as well as a colour.
SIGNS = "●■▲◆○□"
ASCII_SIGNS = "*o+x#%"
# Lines differ in their dashes. In the legend's sign for each: the dots drawn, out of how many.
SOLID, DOTTED = "───", "···"
_PATTERNS = {"╌╌╌": (4, 7), "── ─": (9, 12), DOTTED: (1, 2)}
LINE_SIGNS = [SOLID, *_PATTERNS]

Point = tuple[float, float]


def thinned(series: Series) -> list[Point]:
    """Choose finite points evenly, the first and the last among them."""
    total = len(series.x)
    most = MOST_POINTS * (5 if series.kind == "scatter" else 1)
    chosen = range(total) if total <= most else (i * (total - 1) // most for i in range(most + 1))
    points = ((float(series.x[index]), float(series.y[index])) for index in chosen)
    return [(x, y) for x, y in points if math.isfinite(x) and math.isfinite(y)]


def _words(label: Message | str | None) -> str:
    return shown(label) if isinstance(label, Message) else literal(label or "")


class Chart(Sheet):
    """Plots series. Its first line names them and the vertical axis."""

    def __init__(self, *, empty: Message | None = None, id: str | None = None) -> None:
        super().__init__(id=id)
        self.empty = empty
        self._plotted: list[Line] = []
        self._plotted_size: Size | None = None
        self.show([])

    def show(self, series: Sequence[Series], x: Axis | None = None, y: Axis | None = None) -> None:
        self.x, self.y = x or Axis(), y or Axis()
        placed = [
            (one, [(self.x.place(across), self.y.place(up)) for across, up in thinned(one)])
            for one in series
        ]
        self.series = [(one, points) for one, points in placed if points]
        self.relabel()

    def relabel(self) -> None:
        """Plot anew. That is slow, so it waits until the screen has answered the key."""
        self._plotted_size = None
        if self.is_mounted:
            self.call_after_refresh(self._replot)

    def on_resize(self) -> None:
        self._replot()

    def _replot(self) -> None:
        if self.size and self.size != self._plotted_size:
            self._plotted = [segments_of(line, self.app.console) for line in self._lines()]
            self._plotted_size = self.size
            self.repaint()

    def draw(self) -> list[Line]:
        return self._plotted

    def _lines(self) -> list[Text]:
        width, height = self.size
        if not self.series or width < 16 or height < 5:
            # A chart that only lacks room must not claim that it has nothing to show.
            reason = "" if self.series else _words(self.empty)
            return list(Text(" " + reason, palette().dim).wrap(self.app.console, width))
        legend, across, below = self._legend(), _words(self.x.label), []
        spare = width - legend.cell_len - cell_len(across) - 3
        if across and height < LOW and spare >= 2:
            legend.append(" " * spare + f"{across} →", palette().dim)
        elif across and height > 9:
            below.append(Text(shorten(across, width).center(width), palette().dim))
        legend.truncate(width, overflow="ellipsis")
        plot = self._plot(width, height - 1 - len(below))
        return [legend, *plot, *below]

    def _look(self, index: int) -> tuple[str, Style]:
        series = self.series[index][0]
        if series.kind == "guide":
            return "." if ascii_mode() else DOTTED, palette().dim
        place = index if series.colour is None else series.colour
        if series.kind == "line" and not ascii_mode():
            earlier = sum(other.kind == "line" for other, _ in self.series[:index])
            return LINE_SIGNS[earlier % len(LINE_SIGNS)], palette().series(place)
        signs = ASCII_SIGNS if ascii_mode() else SIGNS
        usual = "█▒░▓"[place % 4] if series.kind == "bars" else signs[place % len(signs)]
        return series.sign or usual, palette().series(place)

    def _legend(self) -> Text:
        parts = [Text(_words(self.y.label), palette().heading)] if self.y.label else []
        for index, (series, _) in enumerate(self.series):
            if series.label:
                sign, style = self._look(index)
                entry = Text(f"{sign} {_words(series.label)}", style)
                used = sum(part.cell_len + 2 for part in parts)
                if series.kind != "guide" or used + entry.cell_len <= self.size.width:
                    parts.append(entry)
        return Text("  ").join(parts)

    def _plot(self, width: int, height: int) -> list[Text]:
        # plotext has one figure for the whole program, so only the UI thread may come here.
        plotext.clear_figure()
        plotext.limit_size(False, False)
        plotext.plot_size(width, height)
        plotext.theme("clear")
        if self.size.height < LOW:
            plotext.xaxes(height > 7, False)
            plotext.yaxes(True, False)
        plotext.ticks_color(_rgb(palette().dim))
        across = [x for _, points in self.series for x, _ in points]
        up = [y for _, points in self.series for _, y in points]
        if any(series.kind == "bars" for series, _ in self.series):
            across += [min(across) - 0.5, max(across) + 0.5]
            up.append(0)
        spans = []
        for axis, values, most, limit, ticks in (
            (self.x, across, max(2, width // 10), plotext.xlim, plotext.xticks),
            (self.y, up, max(2, (height - 2) // 2), plotext.ylim, plotext.yticks),
        ):
            low, high, marks = axis.layout(values, most)
            limit(low, high)
            ticks(list(marks), list(marks.values()))
            spans.append(high - low)
        # A cell holds two by four braille dots.
        dot = spans[0] / (2 * width), spans[1] / (4 * height)
        layers = ("guide", "bars", "scatter", "line", "marks")
        order = range(len(self.series))[::-1]
        for index in sorted(order, key=lambda index: layers.index(self.series[index][0].kind)):
            self._draw(index, dot)
        return list(Text.from_ansi(plotext.build()).split())[:height]

    def _draw(self, index: int, dot: Point) -> None:
        series, points = self.series[index]
        sign, style = self._look(index)
        x, y = (list(values) for values in zip(*points, strict=True))
        colour = _rgb(style)
        if series.kind == "bars":
            for at, top in points:
                plotext.rectangle([at - 0.3, at + 0.3], [0, top], sign, colour, fill=True)
        elif series.kind == "marks":
            plotext.scatter(x, y, marker=sign, color=colour)
        elif series.kind == "scatter":
            alone = sum(one.kind == "scatter" for one, _ in self.series) == 1
            fine = alone and len(x) > 40 and not ascii_mode()
            plotext.scatter(x, y, marker="braille" if fine else sign, color=colour)
        elif ascii_mode():
            plotext.plot(x, y, marker=sign, color=colour)
        elif pattern := _PATTERNS.get(sign):
            dots = list(dashed(points, dot, *pattern))
            plotext.scatter(*map(list, zip(*dots, strict=True)), marker="braille", color=colour)
        else:
            plotext.plot(x, y, marker="braille", color=colour)


def dashed(points: list[Point], dot: Point, drawn: int, period: int) -> Iterator[Point]:
    """Make a line dashed, by keeping the first `drawn` of each `period` dots along it."""
    passed = 0
    yield points[0]
    x, y = points[0]
    for to_x, to_y in points[1:]:
        steps = min(int(max(abs(to_x - x) / dot[0], abs(to_y - y) / dot[1])), 2000)
        for step in range(1, steps + 1):
            if (passed + step) % period < drawn:
                yield x + (to_x - x) * step / steps, y + (to_y - y) * step / steps
        if steps:
            passed, x, y = passed + steps, to_x, to_y


def _rgb(style: Style) -> tuple[int, ...] | str:
    return tuple(style.color.get_truecolor()) if style.color else "default"
