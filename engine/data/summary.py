"""What `describe` and the Builder show of each variable."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from ..arrays import Floats
from ..messages import DataError, Message
from ..progress import Progress
from .choices import Choices
from .identifiers import is_on_trial
from .roles import BEHIND_TARGET, BESIDE_TARGET, FROM_TARGET, Roles, propose_roles
from .table import Table
from .values.columns import Column, as_ordered, column_of
from .values.notation import Notation
from .variables import Kind, Variable

Role = Literal["target", "weights", "predictor", "unused"]
_BARS = 10
_SUMMARIZING = Message("Summarizing the variables")


@dataclass(frozen=True)
class VariableSummary:
    name: str
    kind: Kind
    # Before any choice of the user's.
    original_kind: Kind
    variable: Variable
    role: Role
    # Why it is unused.
    reason: Message | None
    # Whether it has so many categories that the training rows decide if it is used.
    is_on_trial: bool
    missing: int
    distinct: int
    # Rows in up to ten equal ranges, of values or ordered categories, or of the commonest others.
    histogram: tuple[int, ...]
    can_be_numeric: bool

    @property
    def notation(self) -> Notation:
        return self.variable.notation

    @property
    def may_be_target(self) -> bool:
        """Tell whether it is used, or left out only for what it tells of the present target."""
        return self.used or self.reason in (BEHIND_TARGET, BESIDE_TARGET, FROM_TARGET)

    @property
    def used(self) -> bool:
        return self.role != "unused"


@dataclass(frozen=True)
class Summary:
    variables: list[VariableSummary]
    roles: Roles
    # Of the table and of the roles.
    notices: tuple[Message, ...]


def summarize(table: Table, choices: Choices, progress: Progress | None = None) -> Summary:
    """Describe every variable of a table.

    The figures are kept with the table, so that other choices take next to no time.
    """
    progress = progress or Progress()
    roles = propose_roles(table, choices)
    used: dict[str, tuple[Column, Role]] = {c.name: (c, "predictor") for c in roles.predictors}
    used[roles.target.name] = roles.target, "target"
    if roles.weights:
        used[roles.weights.name] = roles.weights, "weights"
    variables = []
    prepared = roles.prepared
    insisted = prepared.resolve(choices.use)
    for done, name in enumerate(prepared.names):
        progress.report(_SUMMARIZING, done / len(prepared.names))
        own = prepared.table_of(name)
        column, role = used.get(name) or (prepared.column(name), "unused")
        variable = column.variable
        key = name, variable.kind, role == "target", variable.is_ordered and variable.categories
        if key not in own.memo:
            can_be_numeric = not (variable.formula and variable.formula.tree.type != "number")
            own.memo[key] = *_figures(column), can_be_numeric and _can_be_numeric(own, name)
        kinds, reason = (variable.kind, column_of(own, name).variable.kind), roles.unused.get(name)
        on_trial = role == "predictor" and is_on_trial(variable, insisted)
        variables.append(
            VariableSummary(name, *kinds, variable, role, reason, on_trial, *own.memo[key])
        )
    return Summary(variables, roles, prepared.table_notices + roles.notices)


def _figures(column: Column) -> tuple[int, int, tuple[int, ...]]:
    known = column.values[~np.isnan(column.values)]
    missing = len(column.values) - len(known)
    if not column.variable.has_order:
        counts = np.sort(np.bincount(known.astype(np.intp)))[::-1]
        return missing, int(np.count_nonzero(counts)), tuple(counts[:_BARS].tolist())
    if not len(known):
        return missing, 0, ()
    known.sort()
    distinct = 1 + int(np.count_nonzero(known[1:] != known[:-1]))
    return missing, distinct, _histogram(known, min(distinct, _BARS))


def _histogram(ordered: Floats, bars: int) -> tuple[int, ...]:
    shares = np.arange(1, bars) / bars
    # Written so that no difference of two huge numbers can overflow.
    edges = ordered[0] * (1 - shares) + ordered[-1] * shares
    ends = np.searchsorted(ordered, np.sort(edges))
    return tuple(np.diff(ends, prepend=0, append=len(ordered)).tolist())


def _can_be_numeric(table: Table, name: str) -> bool:
    try:
        return as_ordered(table, name).variable.kind == "numeric"
    except DataError:
        return False
