"""Checking a tree on a DataFrame, on a file, or on its own test rows."""

from ..data.options import AUTOMATIC, ReadOptions
from ..progress import Progress
from ..tree.model import Model
from ..tree.predictor import Predictor
from .counts import LeafCounter
from .groups import GroupSizes
from .judging import judged
from .reference import reference_of
from .result import Check
from .rows import NewRows, Router, chunks, own_rows
from .selection import Periods, RowFilter, named, variable_for


def check(
    model: Predictor,
    data: NewRows,
    *,
    by: str | None = None,
    where: str | None = None,
    class_name: str | None = None,
    reading: ReadOptions = AUTOMATIC,
    progress: Progress | None = None,
) -> Check:
    """Judge a fixed tree on some rows, with or without the target. A file is streamed.

    `by` names a column whose values, or months, are also judged apart. `where` is a condition that
    the rows must meet. The rates are those of the class of interest, unless another is named.
    """
    progress, reference = progress or Progress(), reference_of(model, class_name)
    router, counter, periods = Router(reference), LeafCounter(reference), None
    selection, groups = RowFilter(where, [reference]), GroupSizes()
    more = [*selection.variables, *([named(by, reference.columns)] if by else [])]
    for chunk in chunks([reference], data, reading, progress, more):
        columns = tuple(chunk.all_names)
        if len(table := selection.wanted(chunk)):
            if by and not periods:
                periods = Periods(variable_for(table, by, reference.columns))
            batch = router.batch(table, progress.silent())
            period_of_row = periods.of_rows(table) if periods else None
            counter.add(batch, period_of_row)
            groups.add(batch, period_of_row)
    notices = [*selection.notices, *router.finish()]
    notices += (
        [each for each in periods.mismatches.notices if each not in notices] if periods else []
    )
    new = {name: each.count for name, each in router.remarks.mismatches.new_categories.items()}
    return judged(counter, notices, new, periods, groups.pairs(), columns=columns, where=where)


def check_test_rows(model: Model, class_name: str | None = None) -> Check:
    """Judge a tree on the test rows that it holds."""
    counter = LeafCounter(reference_of(model, class_name))
    rows, groups = own_rows(counter.reference, "test"), GroupSizes()
    counter.add(rows)
    groups.add(rows)
    return judged(counter, pairs=groups.pairs(), by_training=True)
