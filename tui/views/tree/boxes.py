"""One node as a box, a label or a single cell."""

import math
from collections.abc import Collection
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache
from typing import Literal

import numpy as np
from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style

from ...language import _
from ...themes import Palette
from ..money import Statistic
from ..text import Line, bar, count, literal, number, padded, percent, shorten
from .nodes import FOLDED_MARK, Nodes

Detail = Literal["breakdown", "distribution", "low"]

# Above this many classes, a tree starts in low detail.
MOST_CLASSES = 20
_FRAMES = {"inner": "╭─╮│╰╯", "leaf": "┌─┐│└┘", "selected": "╔═╗║╚╝"}
_CLASS_SIGNS = "●■▲◆□▼"
_SHADES = "·░▒▓█"
# A box has so many lines for the profit and the measures, and a large one twice as many.
_MOST_MONEY_LINES = 3
_MONEY_WIDTH = 6


class Zoom(IntEnum):
    CELLS = 0
    IDS = 1
    LABELS = 2
    BOXES = 3
    LARGE = 4


@dataclass(frozen=True)
class Look:
    zoom: Zoom = Zoom.BOXES
    detail: Detail = "breakdown"
    # "class" or "decision" for the colour of each node's own, "none", or one such as "#4c9be8".
    colour: str = "class"
    # The class whose distribution is shown.
    label: int = 0
    # What is shown of each measure.
    statistic: Statistic = "sum"


def tint(styles: Palette, colour: Style, strength: float) -> Style:
    """Make a background that lies that far from the theme's towards the colour."""
    if not styles.has_colour:
        return Style()
    return _tint(styles, colour, round(strength, 2))


@lru_cache(1024)
def _tint(styles: Palette, colour: Style, strength: float) -> Style:
    # The cursor's text has the colour of the background.
    background = Style(color=styles.cursor.color)
    return Style(bgcolor=styles.blend(background, colour, strength).color)


def _short_percent(share: float) -> str:
    """Fit a share in four cells. A small one keeps two digits, and one near all keeps three."""
    if math.isnan(share):
        return "–"
    if 0 < share < 0.00995 and round(share, 4) != (round(share, 3) or None):
        return f"{share:.2%}".lstrip("0") if share >= 0.00005 else ">0%"
    if 0.995 <= share < 1 - 1e-12:
        return f"{min(100 * share, 99.9):.1f}"
    return f"{share:.1%}" if 0 < share < 0.0995 else f"{share:.0%}"


class Boxes:
    """This draws a tree's nodes, all of one size. The width is odd, so that a box has a middle."""

    def __init__(
        self, nodes: Nodes, look: Look, styles: Palette, room: int, folded: Collection[int] = ()
    ) -> None:
        """Work out the size of the boxes, which is no higher than `room`."""
        self.nodes, self.look, self.styles, self.folded = nodes, look, styles, folded
        # Where all leaves predict one class, the prediction tells no node from another.
        self.leads_with_rate = bool(nodes.classes) and (
            look.detail == "distribution" or nodes.predicts_one_class
        )
        strategy = nodes.strategy
        is_decided = strategy and look.colour == "decision" and strategy.model.leaf_decisions
        # The strategy, while its decisions colour the nodes.
        self._decided = strategy if is_decided else None
        is_shaded = look.detail == "distribution" or self.leads_with_rate
        self._is_shaded = is_shaded and not self._decided
        self._heats = nodes.heats(look.label) if self._is_shaded else np.empty(0)
        self.is_large = look.zoom == Zoom.LARGE
        self.lines, self.branch = lru_cache(2048)(self._lines), lru_cache(2048)(nodes.branch)
        # The lines between two levels: the fork and, where they fit, the branches' labels.
        self.gap = 2 if look.zoom >= Zoom.LABELS else 1
        if look.zoom < Zoom.BOXES:
            longest_id = max(map(len, nodes.ids)) if nodes.ids.dtype == object else 0
            digits = min(longest_id or len(str(nodes.ids.max())), 7)
            self.width = (1, digits + 2, digits + 11)[look.zoom] | 1
            self.height = 1
            return
        most = max(min(MOST_CLASSES if self.is_large else 4, room - 4), 2)
        lines = min(len(nodes.classes) or 2, most) if look.detail == "breakdown" else 1
        self._class_lines, self._money_titles, self._has_caption = lines, [], False
        if strategy and look.detail != "low":
            self._has_caption = strategy.has_captions
            spare = min(
                _MOST_MONEY_LINES * (1 + self.is_large), room - 2 - lines - self._has_caption
            )
            self._money_titles = strategy.titles[: max(spare, 0)]
        self.height = lines + 2 + self._has_caption + len(self._money_titles)
        names = nodes.classes or (_("mean"), _("deviation") if self.is_large else _("SD"))
        longest = max(cell_len(literal(name)) for name in names)
        self._figure_width = (7 if self.is_large else 5) if nodes.classes else self._number_width()
        self._bar_width = 9 if self.is_large and nodes.classes else 0
        inside = min(longest, 20 if self.is_large else 10) + self._bar_width
        if self._money_titles:
            self._figure_width = max(self._figure_width, _MONEY_WIDTH)
            title = max(map(cell_len, self._money_titles))
            inside = max(inside, min(title, 20 if self.is_large else 7))
        inside += self._figure_width * len(nodes.rows)
        self.width = max(inside + 4, cell_len(self._rows(0)) + 6, 29 if self.is_large else 19) | 1

    @property
    def pitch(self) -> int:
        return self.width + 1

    def _number_width(self) -> int:
        ends = np.fmin.reduce(self.nodes.outcome), np.fmax.reduce(self.nodes.outcome)
        return max(6, *(len(number(end)) for end in ends), len(number(ends[1] / 30))) + 1

    def colour(self, node: int) -> Style:
        look, label = self.look, self.nodes.label(node)
        if look.colour == "none":
            return self.styles.dim
        if self._decided:
            decision = self._decided.decision_number(node)
            return self.styles.dim if decision is None else self.styles.series(decision)
        if look.colour.startswith("#") and self.styles.has_colour:
            return Style(color=look.colour)
        return self.styles.series(look.label if self._is_shaded else label or 0)

    def _fill(self, node: int, plain: float) -> Style:
        """Shade a node by its rate or value where those lead, and otherwise to that strength."""
        if self._is_shaded:
            plain = 0.55 * float(self._heats[node])
        return self.styles.text + (tint(self.styles, self.colour(node), plain) if plain else None)

    def _lines(self, node: int, is_selected: bool) -> list[Line]:
        if self.look.zoom == Zoom.CELLS:
            return [[self._cell(node, is_selected)]]
        if self.look.zoom < Zoom.BOXES:
            return [[self._label(node, is_selected)]]
        return self._box(node, is_selected)

    def _cell(self, node: int, is_selected: bool) -> Segment:
        if node in self.folded:
            sign = FOLDED_MARK
        elif self._is_shaded:
            sign = _SHADES[round(self._heats[node] * (len(_SHADES) - 1))]
        elif self.nodes.is_leaf[node]:
            kind = (
                self._decided.decision_number(node)
                if self._decided
                else self.nodes.label(node) or 0
            )
            sign = "·" if kind is None else _CLASS_SIGNS[kind % len(_CLASS_SIGNS)]
        else:
            sign = "○"
        return Segment(sign, self.styles.cursor if is_selected else self.colour(node))

    def _label(self, node: int, is_selected: bool) -> Segment:
        nodes, inside = self.nodes, self.width - 2
        text = shorten(nodes.name(node), inside).center(inside)
        if self.look.zoom == Zoom.LABELS:
            said = self._rate(node) if self.leads_with_rate else nodes.prediction(node)
            said = (self._decided and self._decided.decision(node)) or said
            text = self._apart(nodes.marked_name(node), said, inside)
        ends = "  " if self.styles.has_colour else "[]"
        ends = ends[0] + FOLDED_MARK if node in self.folded else ends
        fill = self._fill(node, 0.4 if nodes.is_leaf[node] else 0.16)
        return Segment(ends[0] + text + ends[1], self.styles.cursor if is_selected else fill)

    def _rate(self, node: int) -> str:
        return _short_percent(self.nodes.rates(self.look.label)[node])

    def _headline(self, node: int, width: int) -> str:
        """Give what a box says first: its prediction or, if all predict alike, its rate."""
        if not self.nodes.predicts_one_class:
            return shorten(self.nodes.prediction(node), width)
        name, rate = literal(self.nodes.classes[self.look.label]), self._rate(node)
        return f"{shorten(name, width - len(rate) - 1)} {rate}"

    @staticmethod
    def _apart(left: str, right: str, width: int) -> str:
        left = shorten(left, width - 4)
        right = shorten(right, width - cell_len(left) - 1)
        return padded(left, width - cell_len(right)) + right

    def _rows(self, node: int) -> str:
        known = [count(rows[node]) for rows in self.nodes.rows if not np.isnan(rows[node])]
        # Where a space parts the thousands, another would not tell the numbers apart.
        gap = " " if count(1000) == "1,000" else "│"
        return (" · " if self.is_large else gap).join(known)

    def _box(self, node: int, is_selected: bool) -> list[Line]:
        nodes, styles, inside = self.nodes, self.styles, self.width - 2
        kind = "selected" if is_selected else "leaf" if nodes.is_leaf[node] else "inner"
        top_left, rule, top_right, side, bottom_left, bottom_right = tuple(_FRAMES[kind])
        colour = self.colour(node)
        frames = {"selected": styles.heading, "leaf": colour, "inner": styles.border}
        frame = frames[kind]

        name = shorten(nodes.marked_name(node), inside // 2)
        room = inside - cell_len(name) - 5
        said = "" if self.look.detail == "low" else self._headline(node, room)
        said = said and f" {said} "
        plain = styles.warning if nodes.is_off(node) else styles.dim
        top = [
            Segment(top_left, frame),
            Segment(f" {name} ", styles.cursor if is_selected else plain),
            Segment(rule * (inside - cell_len(name + said) - 2), frame),
            Segment(said, styles.heading + (None if self.look.colour == "none" else colour)),
            Segment(top_right, frame),
        ]
        is_folded = node in self.folded
        rows = (
            f"{FOLDED_MARK} +{count(nodes.end[node] - node - 1)}" if is_folded else self._rows(node)
        )
        rows = shorten(rows and f" {rows} ", inside)
        bottom = [
            Segment(bottom_left + rule * (inside - len(rows)), frame),
            Segment(rows, styles.warning if is_folded else styles.dim),
            Segment(bottom_right, frame),
        ]
        edge = Segment(side, frame)
        body = [*self._caption(node), *self._body(node), *self._money(node)]
        return [top, *([edge, *line, edge] for line in body), bottom]

    def _caption(self, node: int) -> list[Line]:
        """Make the line for the node's decision and name, in a tree that has any."""
        if not (self._has_caption and self.nodes.strategy):
            return []
        text = self.nodes.strategy.caption(node)
        fill = self._fill(node, 0.45 if self._decided and self._decided.decision(node) else 0)
        return [[Segment(padded(f" {text}", self.width - 2), fill + self.styles.heading)]]

    def _money(self, node: int) -> list[Line]:
        if not (self._money_titles and self.nodes.strategy):
            return []
        texts = self.nodes.strategy.texts(node, self.look.statistic, self.look.label)
        lines = zip(self._money_titles, texts, strict=False)
        return [[Segment(self._entry(*line), self.styles.text)] for line in lines]

    def _body(self, node: int) -> list[Line]:
        nodes, detail, inside = self.nodes, self.look.detail, self.width - 2
        if detail == "low":
            decision = shorten(self._decided.decision(node), inside - 2) if self._decided else ""
            text = decision or self._headline(node, inside - 2)
            text = " " * ((inside - cell_len(text)) // 2) + text
            return [[Segment(padded(text, inside), self._fill(node, 0.2) + self.styles.heading)]]
        figures = nodes.figures(node)
        if not nodes.classes:
            names = _("mean"), _("deviation") if self.is_large else _("SD")
            texts = [
                self._entry(name, [self._number(one[place]) for one in figures])
                for place, name in enumerate(names[: self._class_lines])
            ]
            return [[Segment(text, self._fill(node, 0))] for text in texts]
        if detail == "distribution":
            text = self._class_entry(nodes.classes[self.look.label], figures, [self.look.label])
            return [[Segment(text, self._fill(node, 0))]]
        return [self._class_line(node, figures, group) for group in self._groups(figures[0])]

    def _number(self, value: float) -> str:
        texts = (number(value, digits) or "–" for digits in (4, 3, 2))
        return next((text for text in texts if len(text) < self._figure_width), number(value, 1))

    def _groups(self, shares: np.ndarray) -> list[list[int]]:
        """List the classes on each line. Where there are too many, the smallest share the last."""
        lines = self._class_lines
        if len(self.nodes.classes) == lines:
            return [[label] for label in range(lines)]
        order = np.argsort(-shares, kind="stable").tolist()
        return [*([label] for label in order[: lines - 1]), order[lines - 1 :]]

    def _entry(self, name: str, figures: list[str], drawn: str = "") -> str:
        right = drawn + "".join(figure.rjust(self._figure_width) for figure in figures)
        return padded(
            f" {padded(name, max(self.width - 4 - len(right), 1))}{right} ", self.width - 2
        )

    def _class_entry(self, name: str, figures: list[np.ndarray], group: list[int]) -> str:
        shares = [float(one[group].sum()) for one in figures]
        if not self.is_large:
            return self._entry(literal(name), list(map(_short_percent, shares)))
        texts = [percent(share) if len(percent(share)) < 7 else f"{share:.2%}" for share in shares]
        return self._entry(literal(name), texts, " " + bar(shares[0], self._bar_width - 1))

    def _class_line(self, node: int, figures: list[np.ndarray], group: list[int]) -> Line:
        """Make a class's line. Its share is a bar: drawn in a large box, or behind the text."""
        styles, is_one = self.styles, len(group) == 1
        name = self.nodes.classes[group[0]] if is_one else f"+{len(group)}"
        share = float(np.nan_to_num(figures[0][group].sum()))
        whole = Segment(
            self._class_entry(name, figures, group), styles.text if share else styles.dim
        )
        is_by_class = self.look.colour in ("class", "decision") and not self._decided
        colour = styles.series(group[0]) if is_by_class else self.colour(node)
        colour = colour if is_one else styles.dim
        if self.nodes.predicts_one_class and not self.is_large:
            # Bars would all be nearly full or nearly empty, so the whole box takes the shade.
            return [Segment(whole.text, self._fill(node, 0))]
        if self.is_large:
            stop = self.width - 3 - self._figure_width * len(figures)
            cuts, style = [stop - self._bar_width, stop], colour
        else:
            cuts, style = [0, round(share * (self.width - 2))], tint(styles, colour, 0.3)
        before, rest = whole.split_cells(cuts[0])
        marked, after = rest.split_cells(cuts[1] - cuts[0])
        return [before, Segment(marked.text, styles.text + style), after]
