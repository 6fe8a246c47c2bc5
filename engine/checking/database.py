"""Checking a tree where the rows are: the database counts, and only the counts come back.

Some rows are also fetched through the SQL export and scored here, so that the export is checked.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd

from ..data.databases.address import Address
from ..data.databases.queries import query_rows
from ..data.match.columns import columns_for, has_column
from ..data.table import Table
from ..data.values.frames import as_table
from ..data.variables import raw_variables
from ..exchange.export.sql.dialects import ALIASES, DIALECTS
from ..exchange.export.sql.query import Query
from ..exchange.export.sql.terms import Terms
from ..messages import DataError, Message, ModelError
from ..progress import Progress
from ..tree.model import Model
from ..tree.predictor import Predictor
from .counting_sql import FENCES, NEW, WEIGHTLESS, CountingQuery, Wanted
from .counts import ROWS, LeafCounter
from .groups import Pairs
from .judging import judged
from .reference import reference_of
from .result import Check, Misrouted
from .rows import no_rows, unpriced, unweighted
from .selection import Periods, RowFilter, variable_for

NO_SQL = Message("Another tool's tree has no SQL, so it can be checked only on a file.")
FETCHED_ROWS = 5000
# PostgreSQL gives at most 1,664 columns. Further sums take another pass over the table.
_MOST_SUMS = 1500
_SYSTEMS = ALIASES | {"databricks": "spark", "hive": "spark"}
# Runs a query, and gives the names of its columns followed by its rows.
Run = Callable[[str], Iterable[Sequence[Any]]]


def check_database(
    model: Predictor, database: Any, table: str, *, progress: Progress | None = None, **choices: Any
) -> Check:
    """Check a tree on a table, read-only. `by`, `where` and `class_name` are as in `check`.

    `database` is a SQLAlchemy URL, the path of a SQLite file, or a SparkSession.
    """
    if not isinstance(model, Model):
        raise ModelError.of(NO_SQL)
    if hasattr(database, "createDataFrame"):
        return check_by_queries(model, partial(_run_in_spark, database), "spark", table, **choices)
    address = database if isinstance(database, Address) else Address.parse(str(database))
    if (dialect := _SYSTEMS.get(address.system, address.system)) not in FENCES:
        raise DataError(
            "A check cannot count in {name}. Save the rows with query, and check that file.",
            name=address.system,
        )
    run = partial(query_rows, address, progress=progress or Progress())
    return check_by_queries(model, run, dialect, table, **choices)


def _run_in_spark(session: Any, sql: str) -> list[Sequence[Any]]:
    result = session.sql(sql)
    return [result.columns, *result.collect()]


def check_by_queries(
    model: Model,
    run: Run,
    dialect: str,
    table: str,
    by: str | None = None,
    where: str | None = None,
    class_name: str | None = None,
) -> Check:
    """Check a tree on a table, through a function that runs queries of that dialect."""
    terms, reference = _terms_for(dialect), reference_of(model, class_name)
    fetched, nodes = _fetch(model, run, terms, table)
    selection, notices = RowFilter(where, [reference]), []
    target = reference.target if has_column(fetched, reference.target) else None
    weights, amounts = reference.weights, reference.amounts
    if weights and not has_column(fetched, weights):
        notices.append(unweighted(weights))
        weights = None
    counter = LeafCounter(reference)
    if lacking := [each.name for each in amounts if not has_column(fetched, each)]:
        notices += [unpriced(lacking)] * bool(target)
        amounts, counter.has_amounts = (), False
    periods = Periods(variable_for(fetched, by, reference.columns)) if by else None
    if periods:
        # This refuses too many periods before the database has been through all its rows.
        periods.of_rows(selection.wanted(fetched))
    # The SQL of a derived column knows only the categories of training.
    if (group := reference.group) and (group.formula or not has_column(fetched, group)):
        group = None
    period, kept = periods.variable if periods else None, selection.formula(fetched)
    query = CountingQuery(
        counter, terms, table, Wanted(target, weights, amounts, period, kept, group)
    )
    new = _count(counter, query, run, periods)
    notices += selection.notices + [
        Message(
            "{name}: categories that training lacked, taken as blank. Rows: {count:,}.",
            name=name,
            count=count,
        )
        for name, count in new.items()
        if count
    ]
    if target and target.is_categorical and (count := int(counter.sums[..., -2, ROWS].sum())):
        notices.append(
            Message(
                "{name} holds classes that the model lacks, which count as errors. Rows: "
                "{count:,}.",
                name=target.name,
                count=count,
            )
        )
    return judged(
        counter,
        notices,
        new if counter.bins else None,
        periods,
        pairs=_count_pairs(query, run, periods) if group else None,
        columns=tuple(fetched.names),
        fetched_rows=len(fetched),
        misrouted=_misrouted(model, fetched, nodes),
        where=where,
    )


def _terms_for(dialect: str) -> Terms:
    """Write in the open what the export puts into MySQL's /*! comments, which no query may have."""
    own = DIALECTS[dialect]
    number, date, text = own.types
    return Terms(replace(own, types=(number, date, text.replace("/*! ", "").replace(" */", ""))))


def _fetch(model: Model, run: Run, terms: Terms, table: str) -> tuple[Table, list[Any]]:
    """Get the table's first rows, and the leaf that the SQL export gives each."""
    (names,) = run(f"SELECT * FROM {terms.table(table)} LIMIT 0")
    columns_for(Table(pd.DataFrame(columns=list(names))), model.needed_variables)
    _, *rows = run("\n".join([*Query(model, terms, table).lines(), f"LIMIT {FETCHED_ROWS}"]))
    if not rows:
        raise no_rows()
    cells = [list(row[1 : len(names) + 1]) for row in rows]
    frame = pd.DataFrame(cells, columns=list(names), dtype=object)
    return as_table(frame), [row[0] for row in rows]


def _misrouted(model: Model, fetched: Table, nodes: list[Any]) -> tuple[Misrouted, ...]:
    own = model.predict_node(fetched).tolist()
    names = list(columns_for(fetched, raw_variables(model.needed_variables)).values())
    return tuple(
        Misrouted(node, other, {name: _shown(fetched.frame[name].iloc[row]) for name in names})
        for row, (node, other) in enumerate(zip(own, nodes, strict=True))
        if node != other
    )


def _shown(value: object) -> object:
    return value if value is None or isinstance(value, int | float) else str(value)


def _count(
    counter: LeafCounter, query: CountingQuery, run: Run, periods: Periods | None
) -> dict[str, int]:
    """Put the database's sums into the counter, and count each variable's new categories."""
    leaves, new = (
        {node: at for at, node in enumerate(counter.reference.ids.tolist())},
        Counter[str](),
    )
    for first in range(0, len(query.sums), _MOST_SUMS):
        sums = query.sums[first : first + _MOST_SUMS]
        for node, value, slot, *figures in islice(run(query.text(sums)), 1, None):
            found = np.array([float(figure or 0) for figure in figures])
            if slot == WEIGHTLESS:
                counter.weightless += 0 if first else int(found[ROWS])
                continue
            if node not in leaves:
                raise DataError("The database sent some rows to no leaf.")
            period = periods.place_of_value(value) if periods else 0
            counter.make_room(period + 1)
            for (_, place, name), figure in zip(sums, found.tolist(), strict=True):
                if name is None:
                    counter.sums[period, leaves[node], slot, place] += figure
                elif place == NEW:
                    new[name] += int(figure)
                else:
                    counter.bins[name][period, place] += figure
    return new


def _count_pairs(query: CountingQuery, run: Run, periods: Periods | None) -> Pairs:
    pairs = defaultdict[int | None, float](float)
    for by in [None, periods] if periods else [None]:
        for value, count in islice(run(query.pairs_text(by is not None)), 1, None):
            pairs[by.place_of_value(value) if by else None] += float(count)
    return pairs
