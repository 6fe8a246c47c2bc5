"""The pruning sequence as a table."""

from functools import partial
from weakref import WeakKeyDictionary

from treewright.engine.tree.model import Model

from ..language import _
from .grid import Grid, Heading
from .text import CHOSEN_MARK, count, rounded_number

_brief = partial(rounded_number, digits=2)
FullTreeFigures = tuple[int, float, float | None]
# Those of the full tree take long to work out, and all steps of a sequence share them.
_known_figures: WeakKeyDictionary[object, FullTreeFigures] = WeakKeyDictionary()


def pruning_steps(model: Model) -> list[int | None]:
    """List the trees to choose from, largest first.

    None is the full tree, where no step is that.
    """
    if model.sequence is None:
        return [None]
    is_larger = len(model.full.leaves) > model.sequence.leaves[0]
    return [None] * bool(is_larger) + list(range(len(model.sequence)))


def chosen_row(model: Model) -> int:
    steps = pruning_steps(model)
    return 0 if model.step is None else model.step + (steps[0] is None)


def _full_figures(model: Model) -> FullTreeFigures:
    owner = model.sequence or model
    if owner not in _known_figures:
        full = model if model.step is None else model.at_step(None)
        # No fold tree stands for the full tree, so cross-validation has no cost for it.
        test_cost = None if model.held_out else full.test_cost
        _known_figures[owner] = full.leaves, full.train_cost, test_cost
    return _known_figures[owner]


def pruning_grid(model: Model) -> Grid:
    """Lay out a row for each of `pruning_steps`."""
    sequence, steps, chosen = model.sequence, pruning_steps(model), chosen_row(model)
    headings = [Heading(""), Heading(_("Leaves"), count), Heading(_("Train"), rounded_number)]
    if model.is_tested:
        headings += [Heading(_("Test"), rounded_number), Heading(_("SE"), _brief)]
    headings.append(Heading(_("Alpha"), partial(rounded_number, digits=3)))
    marks = [(sequence.best, _("best")), (sequence.one_se, _("1-SE"))] if sequence else []
    # Three words on one line would leave the chart no room.
    if sequence and sequence.auto not in dict(marks):
        marks.append((sequence.auto, _("auto")))

    def row(index: int) -> list[object]:
        step = steps[index]
        if sequence is None or step is None:
            words, figures = [_("full")], [*_full_figures(model), None, None]
        else:
            words = [word for marked, word in marks if marked == step]
            columns = sequence.train_cost, sequence.test_cost, sequence.se, sequence.alpha
            figures = [int(sequence.leaves[step])]
            figures += [None if column is None else float(column[step]) for column in columns]
        if not model.is_tested:
            del figures[2:4]
        return [" ".join([CHOSEN_MARK if index == chosen else " ", *words]), *figures]

    return Grid(headings, len(steps), row)
