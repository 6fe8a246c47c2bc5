"""The split dialog's lines about the goodness, the blanks and the options."""

from functools import reduce

from treewright.engine.data.variables import Variable
from treewright.engine.exchange.export.wording import child_for_blanks
from treewright.engine.messages import Message
from treewright.engine.tree.bands.chain import Blanks
from treewright.engine.tree.bands.figures import BandFigures

from ....views.text import number, percent
from ....widgets.labels import joined
from .subject import Subject

ON, OFF = Message("on"), Message("off")


def goodness_line(
    subject: Subject, figures: BandFigures | None, blanks: Blanks, count: int
) -> Message:
    """Say how good a split into `count` bands is, and where its blanks go."""
    best = subject.best.split.improvement if subject.best.split else 0
    return Message(
        "Goodness {value}, {share} of the best · Blanks ({count:,}): {side}",
        value=number(figures.improvement) if figures else "–",
        share=percent(figures.improvement / best) if figures and best else "–",
        count=subject.blank_rows,
        side=_way_of_blanks(figures, blanks, count),
    )


def _way_of_blanks(figures: BandFigures | None, blanks: Blanks, count: int) -> Message:
    def named(band: int) -> Message:
        if count > 2:
            return Message("band {number}", number=band + 1)
        return Message("right") if band else Message("left")

    if blanks is not None:
        return Message("a band of their own") if blanks == "own" else named(blanks)
    if figures is None:
        return Message("automatic")
    band = figures.preview.children(0).index(child_for_blanks(figures.preview, 0))
    return Message("{text} ({more})", text=Message("automatic"), more=named(band))


def options_line(variable: Variable, is_monotone: bool, keeps_branch: bool | None) -> Message:
    """List the keys that apply, with their states. None stands for having no branch to keep."""
    options = [Message("> < best bands")]
    if variable.has_order:
        options.append(Message("m monotone: {state}", state=ON if is_monotone else OFF))
    if not variable.is_categorical:
        options.append(Message("r round"))
    if keeps_branch is not None:
        options.append(Message("K keep the branch: {state}", state=ON if keeps_branch else OFF))
    return reduce(joined, options)
