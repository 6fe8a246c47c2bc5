"""What a check finds. A figure that the model or the rows do not allow is NaN, or None in JSON."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..data.variables import Variable
from ..messages import Message
from ..tree.describing.distributions import Distribution


class LeafCheck(NamedTuple):
    """One leaf. What is expected is of the training rows."""

    node: int | str
    name: str
    decision: str
    rows: int
    share: float
    expected_share: float
    rate: float
    expected_rate: float
    # The 95% interval of the rate.
    low: float
    high: float
    is_off: bool
    # What acting on all of its rows earns.
    profit: float


@dataclass(frozen=True, eq=False)
class VariableCheck:
    """One variable that the tree uses."""

    name: str
    psi: float
    # The PSI that chance alone passes in one case of twenty.
    psi_by_chance: float
    # The share of the rows that the tree takes as blank, which includes new categories.
    blanks: float = math.nan
    expected_blanks: float = math.nan
    # The number of rows with a category that training lacked. It is not counted by period.
    new: int | None = None
    # These three are missing where the model file has no distribution. The PSI is then that of
    # the branches of the variable's splits.
    variable: Variable | None = None
    distribution: Distribution | None = None
    shares: tuple[float, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        names = "name", "psi", "blanks", "expected_blanks", "new"
        entry = {name: getattr(self, name) for name in names}
        return plain(entry | {"by_splits": self.distribution is None})


class DecisionCheck(NamedTuple):
    """The leaves that share a decision."""

    decision: str
    rows: int
    share: float
    expected_share: float
    rate: float
    expected_rate: float
    profit: float
    # What these rows would earn if each earned what a training row of its leaf did.
    expected_profit: float


class Misrouted(NamedTuple):
    """A fetched row that the database sent to another leaf than `score` does."""

    node: int
    database_node: int | None
    values: Mapping[str, object]


@dataclass(frozen=True, eq=False, kw_only=True)
class Check:
    """A fixed tree, judged on some rows."""

    target: str
    # The class whose rate is given. None for a numeric target.
    class_name: str | None
    rows: int
    # The rows that have a target. Without any there are no rates and no measures.
    judged_rows: int
    psi: float
    psi_by_chance: float
    leaves: tuple[LeafCheck, ...]
    # The one that moved most comes first.
    variables: tuple[VariableCheck, ...]
    # Pairs of leaves whose intervals lie apart in the other order than training's. The first was
    # the higher, and at least one is off.
    swaps: tuple[tuple[int | str, int | str], ...]
    # `error`, `auc`, `ks`, `brier` and `lift`; or `rmse`, `mae` and `r2`.
    measures: Mapping[str, float]
    # The same when the tree was built: on its test or held-out rows if `was_tested`.
    expected_measures: Mapping[str, float]
    was_tested: bool
    # Calibration: the rate of all judged rows, the one that their leaves had in training, and
    # the mean distance between the two within a leaf.
    rate: float
    expected_rate: float
    calibration_error: float
    decisions: tuple[DecisionCheck, ...]
    # Of acting on the decisions that earned something in training or, without any, on such leaves.
    profit: float
    expected_profit: float
    # The names of the data's columns.
    columns: tuple[str, ...] = ()
    # The condition that chose the rows, if not all were judged.
    where: str | None = None
    # The column that made the periods, and each of them by its value, in order. Blank is "".
    by: str | None = None
    periods: Mapping[str, "Check"] = field(default_factory=dict)
    # Of a check in a database: how many rows were also scored here, and those that disagreed.
    fetched_rows: int | None = None
    misrouted: tuple[Misrouted, ...] = ()
    # Two or three plain sentences. A period has none.
    verdict: tuple[Message, ...] = ()
    notices: tuple[Message, ...] = ()

    def __repr__(self) -> str:
        return f"<Check of {self.rows:,} rows: {' '.join(map(str, self.verdict))}>"

    @property
    def off(self) -> list[LeafCheck]:
        return [leaf for leaf in self.leaves if leaf.is_off]

    def to_dict(self) -> dict[str, Any]:
        """Give what `check --json` prints."""
        entry = {"verdict": list(map(str, self.verdict)), "target": self.target}
        whole: dict[str, Any] = {**entry, "class": self.class_name, **self._figures()}
        whole["expected"] = plain({**self.expected_measures, "is_tested": self.was_tested})
        if self.by is not None:
            whole["by"] = self.by
            whole["periods"] = [
                {"period": period or None, **each._figures()}
                for period, each in self.periods.items()
            ]
        if self.fetched_rows is not None:
            whole["fetched_rows"] = self.fetched_rows
            whole["misrouted"] = [each._asdict() for each in self.misrouted]
        return whole | {"notices": list(map(str, self.notices))}

    def _figures(self) -> dict[str, Any]:
        names = ["rows", "judged_rows", "psi", "rate", "expected_rate", "calibration_error"]
        names += ["profit", "expected_profit"]
        return plain({name: getattr(self, name) for name in names} | dict(self.measures)) | {
            "leaves": [plain(leaf._asdict()) for leaf in self.leaves],
            "swaps": list(map(list, self.swaps)),
            "variables": [variable.to_dict() for variable in self.variables],
            "decisions": [plain(decision._asdict()) for decision in self.decisions],
        }


def plain(entry: Mapping[str, Any]) -> dict[str, Any]:
    """Turn what is undefined or empty into None."""
    return {name: None if value != value or value == "" else value for name, value in entry.items()}
