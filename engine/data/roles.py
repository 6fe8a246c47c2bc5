"""Which column is the target, which are predictors, and of what kind."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace
from itertools import compress

import numpy as np
import pandas as pd

from ..arrays import looked_up
from ..messages import DataError, Message, SettingsError
from .choices import Choices
from .identifiers import DIFFERS, identifier_reason, is_long_free_text
from .limits import MAX_CATEGORIES, MAX_CLASSES
from .preparing import Prepared
from .table import Table, is_unnamed, listing
from .values.columns import (
    Column,
    column_of,
)
from .values.numbers import is_null

IGNORED = Message("it was set aside")
FROM_TARGET = Message("it is derived from the target")
BEHIND_TARGET = Message("the target is derived from it")
BESIDE_TARGET = Message("it shares a column with the derived target")
_FEW_VALUES = 20
_WITH_UNIT = re.compile(r"-?\d[\d.,]* ?([^\d\s.,]{1,10})")


@dataclass(frozen=True)
class Roles:
    target: Column
    # In the order of the table.
    predictors: list[Column]
    weights: Column | None
    # The other columns, each with its reason.
    unused: dict[str, Message]
    # Those of the table itself are not repeated here.
    notices: tuple[Message, ...]
    # It gives any column, and reads expressions.
    prepared: Prepared


def assign_roles(table: Table, choices: Choices) -> Roles:
    """Give the roles, if a tree can be grown with them."""
    roles = propose_roles(table, choices)
    target = roles.target
    if not len(table):
        raise DataError("The table has no rows.")
    if len(table.names) == 1 and table.origin:
        raise DataError(
            "{path} has only one column. Is the separator right (--separator)?",
            path=table.origin.path,
        )
    if target.question:
        raise DataError.of(target.question)
    if len(target.variable.categories) > MAX_CLASSES:
        raise DataError(
            "The target {name} has {count:,} classes, and the limit is {limit:,}. "
            "Is it the right column (--target)?",
            name=target.name,
            count=len(target.variable.categories),
            limit=MAX_CLASSES,
        )
    if target.variable.kind == "date":
        raise DataError(
            "The target {name} holds dates. Choose another (--target), "
            "or make it categorical (--categorical).",
            name=target.name,
        )
    if roles.weights and roles.weights.variable.kind == "date":
        raise DataError("{name} holds dates, which cannot be weights.", name=roles.weights.name)
    if not roles.predictors:
        for name, reason in roles.unused.items():
            if reason is not IGNORED and (question := roles.prepared.column(name).question):
                raise DataError.of(question)
        raise DataError("No column is left to predict {name} from.", name=target.name)
    for column in roles.predictors:
        if column.question:
            raise DataError.of(column.question)
        if len(column.variable.categories) > MAX_CATEGORIES:
            raise DataError(
                "{name} has {count:,} categories. The limit is {limit:,}.",
                name=column.name,
                count=len(column.variable.categories),
                limit=MAX_CATEGORIES,
            )
    return roles


def propose_roles(table: Table, choices: Choices) -> Roles:
    """Give the roles as chosen so far, to be shown. Only choices that contradict are refused."""
    if not table.names:
        raise DataError("The table has no columns.")
    prepared = Prepared(table, choices)
    chosen = _Chosen(prepared, choices)
    giveaways = _giveaways(prepared, chosen)
    target, notices = _target(prepared, chosen)
    notices = [*prepared.notices, *notices]
    weights = None if chosen.weights is None else prepared.numbers(chosen.weights)
    candidates: list[Column] = []
    unused: dict[str, Message] = {}
    identifiers = []
    for name in prepared.names:
        if name in (chosen.target, chosen.weights):
            continue
        if name in chosen.ignore and name not in chosen.use:
            unused[name] = IGNORED
            continue
        if name in giveaways and not chosen.use.get(name):
            unused[name] = giveaways[name]
            continue
        is_open = name not in chosen.use and name not in prepared.ways
        if is_open and is_long_free_text(prepared.table_of(name), name):
            unused[name] = DIFFERS
            identifiers.append(name)
            continue
        column = prepared.column(name)
        candidates.append(column)
        if name in chosen.use:
            continue
        if column.question:
            unused[name] = Message("its dates can be read in several ways")
        elif _is_empty(column):
            unused[name] = Message("it is empty")
        elif reason := _identifier_reason(prepared, column):
            unused[name] = reason
            identifiers.append(name)
    if all(column.name in unused for column in candidates):
        for name in identifiers:
            del unused[name]
        candidates = [prepared.column(name) for name in identifiers] or candidates
    for column in [*candidates, *filter(None, [weights])]:
        notices += [*column.notices, *filter(None, [column.question])]
    for column in [target, *candidates]:
        notices += [] if column.name in prepared.ways else _unit_notices(column)
    predictors = [column for column in candidates if column.name not in unused]
    given = set(prepared.table_notices)
    notices = [notice for notice in notices if notice not in given]
    return Roles(
        target, predictors, weights, unused, (*notices, *_unused_notices(unused)), prepared
    )


class _Chosen:
    """The choices, with each name and glob resolved to columns."""

    def __init__(self, prepared: Prepared, choices: Choices) -> None:
        self.weights, self.group, target = (
            None if name is None else prepared.one(name)
            for name in (choices.weights, choices.group, choices.target)
        )
        table = prepared.table
        others = [name for name in table.names if name not in (self.weights, self.group)]
        self.target = _last(table, others or table.names) if target is None else target
        if self.target == self.weights:
            raise SettingsError("{name} cannot be both target and weights.", name=self.target)
        if self.target == self.group:
            raise SettingsError("{name} cannot be both target and group.", name=self.target)
        self.ignore, self.use = prepared.resolve(choices.ignore), prepared.resolve(choices.use)
        if self.ignore.get(self.target):
            raise DataError(
                "{name} is the target, so it cannot be ignored. Choose another target (--target).",
                name=self.target,
            )


def _giveaways(prepared: Prepared, chosen: _Chosen) -> dict[str, Message]:
    """Find the columns that start unused because they tell of the target, or of the group."""
    made_of = {name: {raw.name for raw in f.sources} for name, f in prepared.formulas.items()}
    behind_target = made_of.get(chosen.target, {chosen.target})
    reasons = dict.fromkeys(behind_target, BEHIND_TARGET)
    reason = BESIDE_TARGET if chosen.target in made_of else FROM_TARGET
    reasons |= {name: reason for name, raw in made_of.items() if raw & behind_target}
    return reasons | ({chosen.group: Message("it names the groups")} if chosen.group else {})


def _identifier_reason(prepared: Prepared, column: Column) -> Message | None:
    if column.variable.is_ordered:
        return None
    table = prepared.table_of(column.name)
    own = column_of(table, column.name) if column.variable.is_categorical else column
    return identifier_reason(table, own)


def _last(table: Table, names: list[str]) -> str:
    """Choose the last column, but not one of unnamed remarks or sums that fill few rows."""
    for name in reversed(names):
        lacks_name = is_unnamed(name) and "var2" not in names[:2]
        if not lacks_name or 2 * table.frame[name].count() >= len(table):
            return name
    return names[-1]


def _target(prepared: Prepared, chosen: _Chosen) -> tuple[Column, list[Message]]:
    table, target = prepared.table_of(chosen.target), prepared.column(chosen.target)
    if target.variable.is_ordered:
        target = prepared.classes(target.name)
    if not chosen.use.get(target.name):
        target = _without_nulls(target)
    notices = list(target.notices)
    if target.variable.kind != "numeric" or target.name in prepared.ways:
        return target, notices
    # The first rows nearly always show that there are many values.
    for values in target.values[:200], target.values:
        distinct = pd.unique(values)
        distinct = distinct[~np.isnan(distinct)]
        if len(distinct) > _FEW_VALUES:
            return target, notices
    if len(distinct) == 2:
        notices.append(
            Message(
                "The target {name} has two values, so they are classes. "
                "For a regression, make it numeric (--numeric).",
                name=target.name,
            )
        )
        return prepared.classes(target.name), notices
    if 2 < len(distinct) < len(table) - 1 and (distinct % 1 == 0).all():
        notices.append(
            Message(
                "The target {name} is numeric, with {count} whole values. "
                "If they are classes, make it categorical (--categorical).",
                name=target.name,
                count=len(distinct),
            )
        )
    return target, notices


def _without_nulls(target: Column) -> Column:
    """Make the target blank where it has R's NA or a database's NULL, which are no classes."""
    variable = target.variable
    is_kept = np.array([not is_null(name) for name in variable.categories], bool)
    if is_kept.all():
        return target
    kept = tuple(compress(variable.categories, is_kept))
    spellings = {name: texts for name, texts in variable.spellings.items() if name in kept}
    codes = np.where(is_kept, np.cumsum(is_kept) - 1, np.nan)
    notice = Message(
        "In the target {name}, these count as blank: {values}. "
        "To make them classes, name the target with --use.",
        name=target.name,
        values=listing(compress(variable.categories, ~is_kept)),
    )
    return replace(
        target,
        variable=replace(variable, categories=kept, spellings=spellings),
        values=looked_up(codes, target.values),
        notices=(*target.notices, notice),
    )


def _unit_notices(column: Column) -> list[Message]:
    """Point out numbers with units. Those stay, since another row may have grams for kilograms."""
    categories = column.variable.categories
    probes = categories[:: len(categories) // _FEW_VALUES + 1]
    units = {found and found[1] for found in map(_WITH_UNIT.fullmatch, probes)}
    if len(categories) <= _FEW_VALUES or None in units or len(units) > 2:
        return []
    return [
        Message(
            "{name} is categorical, because values such as {value} have a unit. "
            "For numbers, keep the unit in the column's name only.",
            name=column.name,
            value=probes[0],
        )
    ]


def _is_empty(column: Column) -> bool:
    values = column.values
    return bool(len(values) and np.isnan(values[0]) and np.isnan(values).all())


def _unused_notices(unused: dict[str, Message]) -> list[Message]:
    by_reason = defaultdict(list)
    for name, reason in unused.items():
        if reason is not IGNORED:
            by_reason[reason].append(name)
    return [unused_notice(reason, names) for reason, names in by_reason.items()]


def unused_notice(reason: Message, names: list[str]) -> Message:
    return Message(
        "Not used (see --use), because {reason}: {names}.", reason=reason, names=listing(names, 10)
    )
