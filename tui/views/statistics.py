"""Each variable's figures, for the training rows and the test rows side by side."""

from collections.abc import Mapping, Sequence

from treewright.engine.evaluation.statistics import Statistics
from treewright.engine.exchange.export.wording import value_text
from treewright.engine.tree.model import SetName

from ..language import _
from .grid import Grid, Heading, plain
from .text import number, percent

DAY = 86400


def statistics_grid(sets: Mapping[SetName, Sequence[Statistics]]) -> Grid:
    """Lay out each variable's statistics, with the target and the tree's variables first."""
    headings = [Heading(_("Variable")), Heading(_("In tree")), Heading(_("Figure"))]
    for name in sets:
        headings += [Heading(_("Train") if name == "train" else _("Test"), number)]
        headings += [Heading("%", percent)]
    rows: list[list[object]] = []
    for figures in sorted(zip(*sets.values(), strict=True), key=lambda all_: not all_[0].is_used):
        start = figures[0].variable.name, _("yes") if figures[0].is_used else _("no")
        lines = [_lines(one) for one in figures]
        # The test rows may have classes that training lacked.
        for key in max(lines, key=len):
            cells = [cell for line in lines for cell in line.get(key, (0, 0))]
            if any(cells) or key[0] == "figure":
                rows.append([*start, key[1], *cells])
    return Grid.of_rows(headings, rows)


def _lines(figures: Statistics) -> dict[tuple[str, str], tuple[object, object]]:
    variable, total = figures.variable, figures.known + figures.blank

    def counted(weight: float) -> tuple[object, object]:
        return plain(weight), weight / total if total else None

    def value(figure: float) -> tuple[object, object]:
        if variable.kind == "date" and plain(figure) is not None:
            unit = 1 if figures.minimum % DAY or figures.maximum % DAY else DAY
            return value_text(variable, round(figure / unit) * unit), None
        return plain(figure), None

    lines: dict[tuple[str, str], tuple[object, object]] = {}
    for name, weight in zip(variable.categories, figures.counts.tolist(), strict=True):
        lines["count", name] = counted(weight)
    if not variable.is_categorical:
        lines["figure", _("mean")] = value(figures.mean)
        if variable.kind == "date":
            lines["figure", _("deviation in days")] = plain(figures.deviation / DAY), None
        else:
            lines["figure", _("deviation")] = value(figures.deviation)
        lines["figure", _("minimum")] = value(figures.minimum)
        lines["figure", _("maximum")] = value(figures.maximum)
    lines["blanks", _("(blank)")] = counted(figures.blank)
    return lines
