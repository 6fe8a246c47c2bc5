"""What a tree is to learn: the variables, the target, the priors and the costs."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..arrays import Flags, Floats, Integers
from ..data.names import Names
from ..data.table import listing
from ..data.variables import Variable
from ..messages import DataError, ModelError
from .setting_entries import check_cost
from .settings import Criterion, Settings


class Grouping(NamedTuple):
    """How the training rows come in groups. By default each row is by itself."""

    # The correlation between the targets of two rows of one group.
    likeness: float = 0
    # The mean size of the group that a row is in.
    size: float = 1

    @property
    def row_worth(self) -> float:
        """Give the share of an independent row that a row tells as much as."""
        return 1 / (1 + self.likeness * (self.size - 1))


NO_GROUPS = Grouping()


@dataclass(frozen=True, eq=False)
class Task:
    """A task is what a tree is to learn: from which variables, and under which priors and costs."""

    variables: tuple[Variable, ...]
    target: Variable
    criterion: Criterion
    # The training weight of each class. For a numeric target: of all rows, with a prior of 1.
    totals: Floats
    priors: Floats
    # By [actual, predicted].
    costs: Floats
    # The names of the variables that have a blank in some training row.
    with_blanks: frozenset[str] = frozenset()
    # The class of interest, if it is not simply the rarest.
    chosen_class: int | None = None
    # The constrained variables, each with `up` or `down` for the rate of that class, or the mean.
    monotone: tuple[tuple[str, str], ...] = ()
    # The columns that every tally sums, for the measures and the profit.
    amounts: tuple[Variable, ...] = ()
    grouping: Grouping = NO_GROUPS

    @property
    def is_regression(self) -> bool:
        return not self.target.is_categorical

    @property
    def classes(self) -> tuple[str, ...]:
        return self.target.categories

    @property
    def class_of_interest(self) -> int:
        """Find the class whose rate is shown: the chosen one, or the rarest in training."""
        if self.chosen_class is not None:
            return self.chosen_class
        return int(np.where(self.totals > 0, self.totals, np.inf).argmin())

    @property
    def commonest_class(self) -> int:
        return int(self.totals.argmax())

    @cached_property
    def _places(self) -> dict[str, int]:
        return {variable.name: index for index, variable in enumerate(self.variables)}

    def index_of(self, name: str) -> int:
        if name not in self._places:
            raise ModelError("The tree has no variable named {name}.", name=name)
        return self._places[name]

    def variable(self, name: str) -> Variable:
        return self.variables[self.index_of(name)]

    @cached_property
    def directions(self) -> Integers:
        """Give each variable 1 or -1 if the second class's rate or the mean may only rise or fall.

        It is 0 for a variable without a constraint.
        """
        directions = np.zeros(len(self.variables), np.int64)
        up = 1 if self.is_regression or self.class_of_interest == 1 else -1
        for name, way in self.monotone:
            directions[self.index_of(name)] = up if way == "up" else -up
        return directions

    def constrained(self, settings: Settings) -> "Task":
        """Give this task the class of interest and the monotone constraints of the settings."""
        task, name = self, settings.class_of_interest
        if name is not None and self.is_regression:
            raise DataError(
                "The target {name} is numeric, and has no class.", name=self.target.name
            )
        if name is not None:
            task = replace(task, chosen_class=class_index(self.target, name))
        if not settings.monotone:
            return task
        if len(self.classes) > 2:
            raise DataError(
                "Monotone needs two classes or a numeric target, and {name} has {count} classes.",
                name=self.target.name,
                count=len(self.classes),
            )
        # The class is fixed here, since another may be the rarest in a fold.
        chosen = None if self.is_regression else task.class_of_interest
        return replace(task, chosen_class=chosen, monotone=_ways(self.variables, settings))

    @cached_property
    def factors(self) -> Floats:
        """Give what one unit of a class's weight adds to p(j,t)."""
        return ratio(self.priors, self.totals)

    @cached_property
    def split_factors(self) -> Floats:
        """Give the factors under the altered priors, which serve only the choice of splits."""
        if self.criterion in ("symgini", "variance"):
            return self.factors
        altered = self.priors * self.costs.sum(axis=1)
        return ratio(ratio(altered, altered.sum()), self.totals)

    @property
    def effective_weights(self) -> Floats:
        """Tell how much a row of each class counts under priors and costs. The least is 1."""
        weights = self.factors * self.costs.sum(axis=1)
        return ratio(weights, float(weights[weights > 0].min(initial=np.inf)))

    @cached_property
    def _has_own_costs(self) -> Flags:
        has_own: Flags = (self.costs != 1 - np.eye(len(self.costs))).any(axis=1)
        return has_own

    def expected_costs(self, probabilities: Floats) -> Floats:
        """Work out `probabilities @ costs`, by [node, class], quickly even for many classes."""
        own = self._has_own_costs
        plain = probabilities * ~own
        expected: Floats = np.subtract(plain.sum(axis=1, keepdims=True), plain, out=plain)
        if own.any():
            expected += probabilities[:, own] @ self.costs[own]
        return expected

    def on_rows(self, totals: Floats, settings: Settings) -> "Task":
        """Fit this task to some of its rows, as in a fold. A class that they lack has prior 0."""
        is_fixed = self.is_regression or settings.prior
        priors = self.priors if is_fixed else _priors_of_kind(settings, totals, None)
        priors = priors * (totals > 0)
        return replace(self, totals=totals, priors=priors / priors.sum())


def _ways(variables: Sequence[Variable], settings: Settings) -> tuple[tuple[str, str], ...]:
    """Find the variables that the monotone constraints name. The last word on each one holds."""
    by_name = {variable.name: variable for variable in variables}
    names = Names(list(by_name))
    ways: dict[str, str] = {}
    for pattern, way in settings.monotone:
        try:
            ways |= dict.fromkeys(names.matching(pattern), way)
        except DataError:
            raise DataError(
                "{name} cannot be monotone: it is not among the predictors, which are {names}.",
                name=pattern,
                names=listing(list(by_name), 12),
            ) from None
    for name in ways:
        if not by_name[name].has_order:
            raise DataError("{name} cannot be monotone: its categories have no order.", name=name)
    return tuple(ways.items())


def ratio(above: Floats, below: Floats | float) -> Floats:
    """Divide, and give 0 where there is nothing to divide by."""
    quotient = np.zeros(np.broadcast(above, below).shape)
    np.divide(above, below, out=quotient, where=np.not_equal(below, 0))
    return quotient


def make_task(
    variables: Sequence[Variable],
    target: Variable,
    settings: Settings,
    totals: Floats,
    test_totals: Floats | None = None,
) -> Task:
    """Work out the priors and costs. `totals` and `test_totals` are the weights of the classes."""
    if test_totals is not None and not test_totals[totals > 0].any():
        raise DataError("No test row has a class that the training rows have.")
    if not target.is_categorical:
        if settings.criterion not in (None, "variance") or settings.prior or settings.cost:
            raise DataError(
                "The target {name} is numeric, so the criterion is variance, with no priors or "
                "costs. To treat its values as classes, make it categorical.",
                name=target.name,
            )
        return Task(tuple(variables), target, "variance", totals, np.ones(1), np.zeros((0, 0)))
    if settings.criterion == "variance":
        raise DataError(
            "The criterion variance needs a numeric target, and {name} is categorical.",
            name=target.name,
        )
    costs = 1 - np.eye(len(totals))
    for actual, predicted, value in settings.cost:
        row, column = class_index(target, actual), class_index(target, predicted)
        check_cost(actual=target.categories[row], predicted=target.categories[column], value=value)
        costs[row, column] = value
    if settings.prior:
        priors = _own_priors(target, settings) * (totals > 0)
    else:
        priors = _priors_of_kind(settings, totals, test_totals)
    criterion = settings.criterion or "gini"
    return Task(tuple(variables), target, criterion, totals, priors / priors.sum(), costs)


def _priors_of_kind(settings: Settings, train: Floats, test: Floats | None) -> Floats:
    equal: Floats = (train > 0) / np.count_nonzero(train)
    if settings.priors == "test":
        if test is None:
            raise DataError("Test priors need test rows: a test file or a sample.")
        return test * (train > 0)
    data = train if test is None else (train + test) * (train > 0)
    kinds: dict[str, Floats] = {
        "equal": equal,
        "train": train,
        "data": data,
        "mix": data / data.sum() + equal,
    }
    return kinds[settings.priors]


def _own_priors(target: Variable, settings: Settings) -> Floats:
    given = {class_index(target, name): value for name, value in settings.prior}
    for index, name in enumerate(target.categories):
        if index not in given:
            raise DataError("The class {name} has no prior. Give one for each class.", name=name)
    return np.array([given[index] for index in range(len(given))])


def class_index(target: Variable, name: object) -> int:
    """Find a class. Letter case and a number's spelling are ignored where that is safe."""
    text = str(name)
    if text in target.categories:
        return target.categories.index(text)
    alike = [i for i, known in enumerate(target.categories) if _plain(known) == _plain(text)]
    if len(alike) != 1:
        raise DataError(
            "{target} has no class {name}. Its classes are: {classes}.",
            target=target.name,
            name=text,
            classes=listing(target.categories, 12),
        )
    return alike[0]


def _plain(text: str) -> str | float:
    try:
        return float(text)
    except ValueError:
        return text.strip().casefold()
