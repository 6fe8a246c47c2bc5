"""The tree as a picture, from left to right, in the tidy layout that the terminal draws downwards.

To keep its letters legible, a report cuts a large tree into parts, each of which fits a sheet of
A4. `svg_lines` lets the picture grow instead.
"""

import heapq
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from ..messages import Message
from ..readable import literal
from ..tree.nodes.tidy import Levels, TidyTree
from ..tree.predictor import Predictor
from .boxes import Box, PictureBoxes, Say, boxes_of
from .lettering import text_width, wrapped
from .page import PageBlock
from .plain_words import IN_SHORT
from .rendering import templates

# In pixels, of which A4 has about as many within its margins.
PART_WIDTH, PART_HEIGHT = 720, 800
MOST_COLUMNS, MOST_TIPS, MOST_PARTS = 5, 10, 40
WIDEST_BOX, PADDING, GAP, LEAST_GAP = 176, 7, 48, 20
LINE_HEIGHT, BAR_ROOM, BETWEEN_BOXES, THICKEST_BRANCH = 14, 9, 8, 22


class Style(NamedTuple):
    size: float
    is_bold: bool
    colour: str
    most_lines: int


_VARIABLE, _ANSWER = Style(11, False, "#55616e", 3), Style(11.5, True, "#17212b", 4)
_FIGURES, _TITLE = Style(11, False, "#17212b", 3), Style(11, True, "#17212b", 2)
_LEGEND = Style(12, False, "#55616e", 6)


class TextLine(NamedTuple):
    text: str
    y: float
    style: Style
    # The length that it is held to, if another font could push it out of its box.
    length: float | None


@dataclass
class PlacedBox:
    """A box with its lines of text, whose places count from its own corner."""

    node: int
    box: Box
    # At the top of another part, the words that point there.
    onward: str = ""
    part: int = 0
    children: list["PlacedBox"] = field(default_factory=list)
    lines: list[TextLine] = field(default_factory=list)
    x: float = 0
    y: float = 0
    height: float = PADDING - 2
    bar: float = 0
    # Where the foot of a tip starts.
    foot: float = 0
    # The curve from its parent, as SVG's path data, and its thickness.
    branch: tuple[str, float] | None = None

    def write(self, text: str, style: Style, room: float) -> None:
        for line in wrapped(literal(text), room, style.size, style.is_bold, style.most_lines):
            width = text_width(line, style.size, style.is_bold)
            self.height += LINE_HEIGHT
            held = round(width, 1) if width > 0.75 * room else None
            self.lines.append(TextLine(line, self.height - 3, style, held))

    def fill(self, room: float) -> None:
        self.write(self.box.variable, _VARIABLE, room)
        self.write(self.box.answer, _ANSWER, room)
        self.bar, self.height = self.height + 3, self.height + BAR_ROOM
        self.write(self.box.figures, _FIGURES, room)
        self.height += 4
        if title := self.box.title or self.onward:
            self.foot, self.height = self.height, self.height + 3
            self.write(title, _TITLE, room)
            self.write(self.box.outcome, _FIGURES, room)
            self.height += 3


@dataclass(frozen=True)
class Picture(PageBlock):
    # In preorder.
    placed: Sequence[PlacedBox]
    box_width: float
    width: float
    height: float
    number: int = 1
    # The conditions that lead to its first box.
    rule: Sequence[str] = ()
    caption: Message | None = None


def _drawn(
    boxes: PictureBoxes, top: int, is_open: Callable[[int], bool], later: int = 0, fits: bool = True
) -> Picture:
    """Lay out a node and what is open below it. Closed nodes start the parts from `later` on."""
    placed: list[PlacedBox] = []
    parents, depths, waiting = [], [], [(top, -1, 0)]
    while waiting:
        node, parent, depth = waiting.pop()
        one, children = PlacedBox(node, boxes[node]), boxes.children(node)
        if is_open(node):
            waiting += [(child, len(placed), depth + 1) for child in reversed(children)]
        elif children and later > MOST_PARTS:
            one.onward = boxes.say(Message("Not drawn further"))
        elif children:
            one.part, later = later, later + 1
            one.onward = boxes.say(Message("See part {number}", number=one.part)) + " →"
        if parent >= 0:
            placed[parent].children.append(one)
        placed.append(one)
        parents.append(parent)
        depths.append(depth)

    gaps, box_width, gap = max(depths), WIDEST_BOX, GAP
    if fits and gaps:
        box_width = min(WIDEST_BOX, (PART_WIDTH - gaps * LEAST_GAP) // (gaps + 1))
        gap = min(2 * GAP, (PART_WIDTH - (gaps + 1) * box_width) // gaps)
    for one in placed:
        one.fill(box_width - 2 * PADDING)
    pitch = int(max(one.height for one in placed)) + BETWEEN_BOXES
    tidy = TidyTree(Levels(np.array(parents), np.array(depths)), 0, gaps, pitch)
    centres = tidy.x_of(np.arange(len(placed))).tolist()
    highest = min(centre - one.height / 2 for one, centre in zip(placed, centres, strict=True))
    for one, depth, centre in zip(placed, depths, centres, strict=True):
        one.x, one.y = depth * (box_width + gap), round(centre - one.height / 2 - highest)
    for one in placed:
        _join(one, box_width, placed[0].box.size)
    height = max(one.y + one.height for one in placed)
    return Picture(placed, box_width, gaps * (box_width + gap) + box_width, height)


def _join(parent: PlacedBox, box_width: float, whole: float) -> None:
    """Let the branches leave a box side by side, each as thick as its share of the rows."""
    widths = [max(THICKEST_BRANCH * one.box.size / (whole or 1), 1.5) for one in parent.children]
    left, start = parent.x + box_width, parent.y + (parent.height - sum(widths)) / 2
    for child, width in zip(parent.children, widths, strict=True):
        middle, end = (left + child.x) / 2, child.y + child.height / 2
        y, start = round(start + width / 2, 1), start + width
        child.branch = f"M{left} {y}C{middle} {y} {middle} {end} {child.x} {end}", round(width, 1)


def _opened(boxes: PictureBoxes, top: int, most_tips: int) -> Collection[int]:
    """Choose the nodes whose children a part shows: its top, and then those with most rows."""
    opened, tips, waiting = set[int](), 1, [(0.0, 0, top)]
    while waiting:
        _, depth, node = heapq.heappop(waiting)
        children = boxes.children(node)
        if children and (node == top or tips + len(children) - 1 <= most_tips):
            opened.add(node)
            tips += len(children) - 1
            for child in children if depth + 2 < MOST_COLUMNS else ():
                heapq.heappush(waiting, (-boxes[child].size, depth + 1, child))
    return opened


def parts(boxes: PictureBoxes) -> list[Picture]:
    """Cut the tree into pictures that each fit a sheet. The first holds the root."""
    tops, pictures = [0], list[Picture]()
    for number, top in enumerate(tops, 1):
        for most_tips in range(MOST_TIPS, 1, -1):
            picture = _drawn(boxes, top, _opened(boxes, top, most_tips).__contains__, len(tops) + 1)
            if picture.height <= PART_HEIGHT:
                break
        tops += [one.node for one in picture.placed if one.part]
        caption = Message("Part {number}", number=number) if len(tops) > 1 else None
        pictures.append(
            replace(picture, number=number, rule=boxes.rule(top, IN_SHORT), caption=caption)
        )
    return pictures


def svg_lines(model: Predictor, say: Say = str) -> Iterator[str]:
    """Yield the whole tree as one SVG file, with a line that says what its figures are."""
    boxes = boxes_of(model, say)
    picture = _drawn(boxes, 0, lambda node: True, fits=False)
    legend, width = PlacedBox(0, boxes[0]), max(picture.width, 2 * WIDEST_BOX)
    legend.write(say(boxes.legend), _LEGEND, width)
    template = templates(say).get_template("tree.svg")
    yield template.render(picture=picture, legend=legend, width=width, title=boxes.target.name)
