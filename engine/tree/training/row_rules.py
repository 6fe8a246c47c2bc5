"""Which rows of a table a tree learns from, which test it, and which stay together."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from ...arrays import Flags, Integers
from ...data.choices import Choices
from ...data.match.columns import columns_for, has_column
from ...data.match.encoding import encode_like, with_categories
from ...data.preparing import Prepared, with_blanks
from ...data.table import Table
from ...data.values.columns import Column, as_categorical, column_of
from ...data.variables import Formula, Variable
from ...messages import DataError, Message

# The key of a row whose group is blank.
ALONE = -1


class RowRoles(NamedTuple):
    """What the rules say of each row of one table. None stands for a rule that is not given."""

    is_kept: Flags | None = None
    is_test: Flags | None = None
    groups: Integers | None = None

    def check_test(self, rows: Integers) -> None:
        """Refuse a condition for testing that leaves either side of these rows empty."""
        if self.is_test is not None and not self.is_test[rows].any():
            raise DataError("No row meets the condition for testing (--test-where).")
        if self.is_test is not None and self.is_test[rows].all():
            raise DataError("Every row meets the condition for testing (--test-where).")

    def notices(self, rows: Integers) -> list[Message]:
        """Tell of the groups that the condition for testing parts."""
        self.check_test(rows)
        if self.is_test is None or self.groups is None:
            return []
        is_test = self.is_test[rows]
        both = np.intersect1d(self.groups[rows[is_test]], self.groups[rows[~is_test]])
        notice = Message(
            "The condition for testing puts some groups on both sides: {count:,}.", count=len(both)
        )
        return [notice] if len(both) else []


@dataclass(frozen=True)
class RowRules:
    """The settings `where`, `test_where` and `group`, with the notations of their columns."""

    where: Formula | None = None
    test_where: Formula | None = None
    # Its categories may name people, and are kept only if it is derived.
    group: Variable | None = None

    @staticmethod
    def of(prepared: Prepared, choices: Choices) -> tuple["RowRules", list[Message]]:
        """Read the rules. The notices name the texts that their columns never hold."""
        (where, notices), (test_where, more) = (
            (None, []) if text is None else prepared.formula(text, is_filter=True)
            for text in (choices.where, choices.test_where)
        )
        if choices.group is None:
            return RowRules(where, test_where), notices + more
        group = prepared.column(prepared.one(choices.group)).variable
        bare = Variable(group.name, "categorical", notation=group.notation)
        return RowRules(where, test_where, group if group.formula else bare), notices + more

    @property
    def columns(self) -> list[Variable]:
        """Give the variables that a table needs for these rules."""
        formulas = filter(None, (self.where, self.test_where))
        return [*(raw for each in formulas for raw in each.sources), *filter(None, [self.group])]

    def for_test_file(self, table: Table | None = None) -> "RowRules":
        """Give the rules for a test file, which is never parted and need not name the groups."""
        lacks_groups = table is not None and self.group and not has_column(table, self.group)
        return RowRules(self.where, None, None if lacks_groups else self.group)

    def roles(
        self, table: Table, holds: Callable[[Formula], Flags], hints: Sequence[Message] = ()
    ) -> RowRoles:
        """Apply the rules to a table. `holds` tells which of its rows meet a condition.

        The first of the `hints` may explain why no row does.
        """
        is_kept, is_test = (holds(each) if each else None for each in (self.where, self.test_where))
        for formula, flags in (self.where, is_kept), (self.test_where, is_test):
            if formula and flags is not None and not flags.any():
                error = Message("No row meets the condition {text}.", text=formula.text)
                raise DataError.of(
                    Message("{error} {hint}", error=error, hint=hints[0]) if hints else error
                )
        return RowRoles(is_kept, is_test, _groups(table, self.group) if self.group else None)


NO_RULES = RowRules()


def _groups(table: Table, group: Variable) -> Integers:
    """Number the groups. A row with a blank is a group by itself."""
    codes = pd.factorize(_group_column(table, group).values)[0]
    return np.where(codes < 0, len(codes) + np.arange(len(codes)), codes)


def group_keys(table: Table, group: Variable) -> Integers:
    """Give each row a number for its group that is the same in any table, or `ALONE`."""
    column = _group_column(table, group)
    if column.variable.is_categorical:
        names = np.array([*column.variable.categories, ""], object)
        keys = pd.util.hash_array(names)[column.codes]
    else:
        keys = pd.util.hash_array(column.values)
    return np.where(np.isnan(column.values), ALONE, (keys >> np.uint64(1)).astype(np.int64))


def _group_column(table: Table, group: Variable) -> Column:
    if group.formula:
        # Other tables have other groups.
        own = with_categories(table, group) if group.is_categorical else group
        return Column(own, encode_like(table, [own]).columns[0])
    name = columns_for(table, [group])[group.name]
    if own_blanks := [text for text in group.notation.blanks if text not in table.options.na]:
        table = with_blanks(table, name, own_blanks)
    column = column_of(table, name)
    # An unreadable cell is a name too, and a long number has more digits than a float.
    is_exact = not (column.has_lost_text or name in table.typed.texts)
    is_exact = is_exact and not (abs(column.values) >= 2**53).any()
    return column if is_exact else as_categorical(table, name)
