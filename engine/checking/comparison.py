"""What a comparison of trees finds, and how that is put in words."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from ..messages import Figure, Message
from .result import plain

MEASURE_NAMES = {
    "error": Message("Error"),
    "auc": Message("AUC"),
    "ks": Message("KS"),
    "brier": Message("Brier"),
    "lift": Message("Top-decile lift"),
    "rmse": Message("RMSE"),
    "mae": Message("MAE"),
    "r2": Message("R²"),
    "profit": Message("Profit"),
}
_LOWER_IS_BETTER = ("error", "brier", "rmse", "mae")
# A verdict rests on one measure, since of many some would differ by chance.
_DECIDING = ("profit", "auc", "rmse", "error")


class Difference(NamedTuple):
    """A tree's measure less the first tree's, with its paired 95% interval."""

    measure: str
    difference: float
    low: float
    high: float

    @property
    def is_beyond_noise(self) -> bool:
        return self.low > 1e-12 or self.high < -1e-12

    @property
    def is_better(self) -> bool:
        return (self.difference < 0) == (self.measure in _LOWER_IS_BETTER)


class Swap(NamedTuple):
    """The rows that get one decision from the first tree, and another from this one."""

    first: str
    other: str
    rows: int
    share: float
    rate: float


class Contestant(NamedTuple):
    """One of the trees. The first has no differences and no swaps."""

    name: str
    leaves: int
    measures: Mapping[str, float]
    differences: Mapping[str, Difference]
    swaps: tuple[Swap, ...]
    # Whether the swaps are of decisions. Otherwise they are of predicted classes.
    by_decisions: bool

    def to_dict(self) -> dict[str, Any]:
        differences = {
            name: plain({"difference": each.difference, "low": each.low, "high": each.high})
            | {"is_beyond_noise": each.is_beyond_noise}
            for name, each in self.differences.items()
        }
        return {
            **plain({"name": self.name, "leaves": self.leaves, **self.measures}),
            "differences": differences,
            "swaps": [plain(swap._asdict()) for swap in self.swaps],
            "by_decisions": self.by_decisions,
        }


@dataclass(frozen=True, eq=False)
class Comparison:
    """Trees that were judged on the same rows."""

    target: str
    class_name: str | None
    rows: int
    models: tuple[Contestant, ...]
    # A sentence for each tree after the first.
    verdict: tuple[Message, ...]
    notices: tuple[Message, ...]

    def __repr__(self) -> str:
        return f"<Comparison on {self.rows:,} rows: {' '.join(map(str, self.verdict))}>"

    def to_dict(self) -> dict[str, Any]:
        """Give what `compare --json` prints."""
        return {
            "verdict": list(map(str, self.verdict)),
            "target": self.target,
            "class": self.class_name,
            "rows": self.rows,
            "models": [model.to_dict() for model in self.models],
            "notices": list(map(str, self.notices)),
        }


def measure_text(measure: str, value: float, sign: str = "") -> str:
    """Write a measure, or with the sign + a difference in it. What is undefined is empty."""
    if math.isnan(value):
        return ""
    if measure in ("profit", "rmse", "mae"):
        return Figure(f"{value:{sign},.0f}") if abs(value) >= 100 else f"{value:{sign}.4g}"
    forms = {"error": ".2%" if sign else ".1%", "lift": ".2f", "brier": ".4f"}
    return f"{value:{sign}{forms.get(measure, '.3f')}}"


def comparison_sentences(trees: Sequence[Contestant]) -> tuple[Message, ...]:
    return tuple(_against(trees[0], other) for other in trees[1:])


def _against(first: Contestant, other: Contestant) -> Message:
    known = {name: each for name, each in other.differences.items() if not math.isnan(each.low)}
    names = {"name": other.name, "first": first.name}
    if not (name := next((name for name in _DECIDING if name in known), None)):
        return Message("The rows are too few to tell {name} from {first}.", **names)
    if all(abs(each.low) + abs(each.high) < 1e-12 for each in known.values()):
        return Message("{name} does just as {first} does on these rows.", **names)
    found = known[name]
    figures = Message(
        "{measure} {value} against {other}, a difference of {low} to {high}",
        measure=MEASURE_NAMES[name],
        value=measure_text(name, other.measures[name]),
        other=measure_text(name, first.measures[name]),
        low=measure_text(name, found.low, "+"),
        high=measure_text(name, found.high, "+"),
    )
    if not found.is_beyond_noise:
        return Message("{name} is within noise of {first}: {text}.", text=figures, **names)
    if found.is_better:
        return Message(
            "{name} is better than {first}, beyond noise: {text}.", text=figures, **names
        )
    return Message("{name} is worse than {first}, beyond noise: {text}.", text=figures, **names)
