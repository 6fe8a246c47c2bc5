"""`predict` on one row and on many, against a scikit-learn tree of the same rows."""

import statistics
from functools import partial

from tests.benchmarks import peers, real_tables, tables
from tests.benchmarks.timing import Comparison, seconds
from treewright.engine import build_tree


def one_row(name, model, frame):
    """The median over 300 different rows, each of which is scored once."""
    step = len(frame) // 300
    rows = [frame.iloc[at : at + 1, :-1] for at in range(0, 300 * step, step)]
    median = statistics.median(seconds(partial(model.predict, row), 1) for row in rows)
    size = f"{model.leaves:,} leaves, {len(model.needed_variables)} columns"
    return Comparison(f"predict, one row, {name}, {size}", median, "limit", 0.0003, 1)


def run(seed):
    whole = tables.classification(1_100_000, seed)
    frame = whole[:100_000]
    model = build_tree(frame, **peers.FULL_TREE)
    peer = peers.sklearn_tree(frame).fit(*peers.as_numbers(frame))
    for count in 200_000, 1_000_000:
        rows = whole.iloc[-count:, :-1]
        ours, theirs = (seconds(partial(each.predict, rows), 15) for each in (model, peer))
        yield Comparison(f"predict, {count:,} x 20", ours, "scikit-learn", theirs, 3)
    yield one_row("made up", model.select(10), frame)
    yield one_row("made up", model, frame)
    flights = real_tables.flights()
    yield one_row("flights", build_tree(flights, **peers.FULL_TREE), flights)
    for name, table in real_tables.ordinary():
        if name in ("Ames", "credit", "Telco", "income"):
            yield one_row(name, build_tree(table, **peers.FULL_TREE), table)
