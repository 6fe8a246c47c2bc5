"""From tables to training and test sets."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

import numpy as np

from ...arrays import Flags, Floats, Integers, looked_up, occurring
from ...data.match.encoding import encode_like, encode_target, rows_where
from ...data.match.mismatches import Mismatches
from ...data.match.spans import with_spans
from ...data.roles import assign_roles
from ...data.table import Table, listing
from ...data.values.columns import Column
from ...data.variables import Variable
from ...messages import DataError, Message
from ...workers import Workers
from ..setting_kinds import LARGEST_NUMBER
from ..settings import Settings
from .amounts import amount_columns, check_amount
from .dataset import Dataset, on_rows, stack_columns
from .row_rules import NO_RULES, RowRoles, RowRules
from .sampling import draw_sample


@dataclass(frozen=True)
class Examples:
    """A table's columns, and those of its rows that have a target and some weight."""

    predictors: Sequence[Column]
    target: Column
    weights: Floats | None
    rows: Integers
    notices: tuple[Message, ...] = ()
    weights_variable: Variable | None = None
    # Digests of the table's rows of labels, which a test file may have too.
    labels: tuple[str, ...] = ()
    # Of rows that were encoded as a model's.
    mismatches: Mismatches = field(default_factory=Mismatches)
    # The columns that the measures and the profit need.
    amounts: Sequence[Column] = ()
    row_rules: RowRules = NO_RULES
    row_roles: RowRoles = field(default_factory=RowRoles)
    # The columns that the setting `use` names.
    insisted: Collection[str] = ()

    @property
    def groups(self) -> Integers | None:
        return None if self.row_roles.groups is None else self.row_roles.groups[self.rows]

    @property
    def variables(self) -> tuple[Variable, ...]:
        return tuple(column.variable for column in self.predictors)

    @property
    def amount_variables(self) -> tuple[Variable, ...]:
        return tuple(column.variable for column in self.amounts)

    @property
    def target_values(self) -> Floats:
        return self.target.values[self.rows]

    @property
    def class_weights(self) -> Floats:
        """Give the weight of each class, which is empty for a numeric target."""
        if not (count := len(self.target.variable.categories)):
            return np.empty(0)
        weights = None if self.weights is None else self.weights[self.rows]
        return np.bincount(self.target_values.astype(np.intp), weights, count).astype(np.float64)

    def only(self, rows: Integers) -> "Examples":
        return replace(self, rows=rows)

    def dataset(self, workers: Workers) -> Dataset:
        return Dataset(
            self.variables,
            self.target.variable,
            stack_columns([column.values for column in self.predictors], self.rows, workers),
            self.target_values,
            np.ones(len(self.rows)) if self.weights is None else self.weights[self.rows],
            self.rows,
            on_rows(self.amounts, self.rows),
            self.groups,
        )

    def sampled(self, settings: Settings) -> "tuple[Examples, Examples | None]":
        """Give the training rows, and those that meet the condition for testing or were drawn."""
        if self.row_roles.is_test is not None:
            self.row_roles.check_test(self.rows)
            is_test = self.row_roles.is_test[self.rows]
        else:
            share, seed = settings.sample_share, settings.seed
            is_test = draw_sample(
                self.target.variable, self.target_values, share, seed, self.groups
            )
        if not is_test.any():
            return self, None
        return self.only(self.rows[~is_test]), self.only(self.rows[is_test])


def training_examples(table: Table, settings: Settings) -> Examples:
    roles = assign_roles(table, settings)
    rules, notices = RowRules.of(prepared := roles.prepared, settings)
    row_roles = rules.roles(table, prepared.holds, notices)
    notices = [*prepared.table_notices, *roles.notices, *notices]
    columns = roles.predictors, roles.target, roles.weights
    examples = _usable(table, *columns, notices, row_roles.is_kept)
    notices = [*examples.notices, *row_roles.notices(examples.rows)]
    examples = replace(examples, notices=tuple(notices), row_rules=rules, row_roles=row_roles)
    name, values = roles.target.variable.name, examples.target_values
    if values.min() == values.max():
        raise DataError(
            "The target {name} has only one value, so there is nothing to learn.", name=name
        )
    if not roles.predictors:
        raise DataError("No variable is left to predict {name} from.", name=name)
    *predictors, known = with_spans(table, [*roles.predictors, roles.target])
    insisted = set(prepared.resolve(settings.use))
    examples = replace(examples, predictors=predictors, target=known, insisted=insisted)
    examples = replace(examples, amounts=amount_columns(prepared, settings))
    target, lookup = narrowed(known.variable, values)
    if name not in insisted:
        _refuse_stray_spelling(target)
    if lookup is None:
        return examples
    return replace(examples, target=Column(target, looked_up(lookup, roles.target.values)))


def examples_like(
    table: Table,
    variables: Sequence[Variable],
    target: Variable,
    weights: Variable | None,
    amounts: Sequence[Variable] = (),
    rules: RowRules = NO_RULES,
) -> Examples:
    """Take the rows of a test file, or of a saved model's data, encoded as the model's were."""
    weighing = [weights] if weights else []
    encoded = encode_like(table, [*variables, *weighing])
    columns = list(map(Column, [*variables, *weighing], encoded.columns))
    summed = encode_like(table, amounts)
    summed.mismatches.refuse_wrong_kind()
    row_roles = rules.roles(table, partial(rows_where, table))
    examples = _usable(
        table,
        columns[: len(variables)],
        encode_target(table, target),
        columns[-1] if weights else None,
        list(dict.fromkeys([*encoded.notices, *summed.notices])),
        row_roles.is_kept,
    )
    columns = list(map(check_amount, map(Column, amounts, summed.columns)))
    examples = replace(examples, row_rules=rules, row_roles=row_roles)
    return replace(examples, mismatches=encoded.mismatches, amounts=columns)


def _usable(
    table: Table,
    predictors: Sequence[Column],
    target: Column,
    weights: Column | None,
    notices: Sequence[Message],
    is_kept: Flags | None,
) -> Examples:
    name, notices = target.variable.name, list(notices)
    is_usable = ~np.isnan(target.values)
    kept = len(is_usable)
    if is_kept is not None:
        is_usable, kept = is_usable & is_kept, int(np.count_nonzero(is_kept))
        notices.append(
            Message(
                "Rows that the filter keeps: {count:,} of {total:,}.", count=kept, total=len(table)
            )
        )
    if blanks := kept - np.count_nonzero(is_usable):
        notices.append(
            Message("Rows left out because {name} is blank: {count:,}.", name=name, count=blanks)
        )
    if weights is not None:
        is_bad = is_usable & ~(weights.values >= 0)
        if is_bad.any():
            raise DataError(
                "The weight {name} is blank or negative in row {row:,} of the data.",
                name=weights.variable.name,
                row=int(is_bad.argmax()) + 1,
            )
        if zeros := np.count_nonzero(is_usable & (weights.values == 0)):
            notices.append(Message("Rows left out because they weigh 0: {count:,}.", count=zeros))
        is_usable &= weights.values > 0
    if not is_usable.any():
        raise DataError("No row is left that has a value of {name}.", name=name)
    for column in filter(None, (target, weights)):
        size = np.abs(column.values).max(where=is_usable, initial=0)
        if size and not 1 / LARGEST_NUMBER <= size <= LARGEST_NUMBER:
            raise DataError(
                "The numbers in {name} are too large or too small to compute with. Rescale them.",
                name=column.variable.name,
            )
    rows = np.flatnonzero(is_usable)
    row_weights, variable = (weights.values, weights.variable) if weights else (None, None)
    labels = table.origin.labels if table.origin else ()
    return Examples(predictors, target, row_weights, rows, tuple(notices), variable, labels)


def narrowed(variable: Variable, values: Floats) -> tuple[Variable, Floats | None]:
    """Give the variable with only the categories that occur and, if any went, the new codes.

    Ordered categories all stay, since their order says where one without rows belongs.
    """
    if variable.has_order:
        return variable, None
    occurs = occurring(values, len(variable.categories))
    if occurs.all():
        return variable, None
    kept = tuple(variable.categories[code] for code in np.flatnonzero(occurs))
    spellings = {name: variable.spellings[name] for name in variable.spellings.keys() & set(kept)}
    lookup = np.where(occurs, np.cumsum(occurs) - 1, np.nan)
    return replace(variable, categories=kept, spellings=spellings), lookup


def category_codes(values: Floats, blank: int) -> Integers:
    return np.fmin(values, blank).astype(np.int64)


def forget_unseen(
    train: Dataset, others: Sequence[Dataset], among: Sequence[int] | None = None
) -> list[Dataset]:
    """Keep only the training rows' categories: the rest are new to the model, and so blank.

    The values are changed in place. The training set comes first in the result.
    `among` limits it to some of the variables.
    """
    variables = list(train.variables)
    for index in range(len(variables)) if among is None else among:
        variables[index], lookup = narrowed(variables[index], train.values[index])
        if lookup is None:
            continue
        for data in (train, *others):
            data.values[index] = looked_up(lookup, data.values[index])
    return [replace(data, variables=tuple(variables)) for data in (train, *others)]


def class_notices(trained: Variable, test: Dataset) -> list[Message]:
    """Say how the classes of the test rows differ. A mere difference in spelling is an error."""
    names, known = test.target_variable.categories, len(trained.categories)
    totals = test.totals()
    absent = [names[label] for label in range(known) if totals[label] == 0]
    new = [names[label] for label in range(known, len(names)) if totals[label] > 0]
    if new and (len(absent) == known or {*map(_bare, absent)} & {*map(_bare, new)}):
        raise DataError(
            "The classes of {name} are spelled differently: {trained} in training, and {tested} "
            "in the test file.",
            name=trained.name,
            trained=listing(absent),
            tested=listing(new),
        )
    notices = []
    if new:
        notices.append(
            Message(
                "Test rows of classes that training lacks count as errors in the classification "
                "table, and the test cost leaves them out: {classes}.",
                classes=listing(new),
            )
        )
    if absent:
        notices.append(
            Message(
                "The test cost leaves out classes that have no test rows, and rescales the other "
                "priors: {classes}.",
                classes=listing(absent),
            )
        )
    return notices


def _refuse_stray_spelling(target: Variable) -> None:
    """Refuse classes that differ only in the marks around them, such as `leave` and `leave.`."""
    first_spellings: dict[str, str] = {}
    for name in target.categories:
        other = first_spellings.setdefault(_bare(name), name)
        # Where letter case is kept, as in genotypes, it is meant.
        if _bare(name) and other.casefold() != name.casefold():
            raise DataError(
                "The target {name} has both {one} and {other}. Spell them alike or, if they are "
                "two classes, name the target with --use.",
                name=target.name,
                one=f"`{other}`",
                other=f"`{name}`",
            )


def _bare(name: str) -> str:
    return re.sub(r"^[\s'\"]+|[\s.,;:'\"]+$", "", name).casefold()
