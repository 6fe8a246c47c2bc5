"""What a model can say about a row. Each scored row points to one of these."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from ..arrays import Array, Flags, Floats, Integers
from ..data.match.mismatches import Mismatches
from ..messages import Message

# In fewer rows, a column may well be all blank by chance.
_ROWS_TO_TELL = 20


@dataclass(frozen=True, eq=False)
class Outcomes:
    """These have an item for each node or blend of nodes. NaN, and the class -1, are blank."""

    # The index of the class, or the value.
    prediction: Array
    probabilities: Floats
    node_ids: Array
    node_probability: Floats
    # By [outcome, class]. No columns where they would repeat the probabilities.
    shares: Floats
    # The `segment` and the `decision` of each outcome, if the model has any.
    segments: Mapping[str, Array] = field(default_factory=dict)

    @cached_property
    def chances(self) -> Floats:
        """Give the probabilities. Where a file has none, the predicted class counts as certain."""
        certain = self.prediction[:, None] == np.arange(self.probabilities.shape[1])
        return np.where(np.isnan(self.probabilities), certain, self.probabilities)

    def likelihoods(self, label: int | None) -> Floats:
        """Rank the outcomes by their chance of a class, or by their value. Blanks come last."""
        ranks = self.prediction if label is None else self.chances[:, label].round(13)
        return np.where(self.has_prediction, ranks, -np.inf)

    @property
    def has_prediction(self) -> Flags:
        return (
            ~np.isnan(self.prediction)
            if self.prediction.dtype.kind == "f"
            else self.prediction >= 0
        )


@dataclass(frozen=True)
class Remarks:
    """What scoring has to report. Those of successive chunks add up with +."""

    mismatches: Mismatches = field(default_factory=Mismatches)
    # For another tool's model: by field, the rows whose value it does not allow.
    invalid: Counter[str] = field(default_factory=Counter)
    unscored: int = 0
    # All the rows, and by variable those of the chunks in which it is blank throughout.
    rows: int = 0
    empty: Counter[str] = field(default_factory=Counter)

    def __add__(self, later: "Remarks") -> "Remarks":
        return Remarks(
            self.mismatches + later.mismatches,
            self.invalid + later.invalid,
            self.unscored + later.unscored,
            self.rows + later.rows,
            self.empty + later.empty,
        )

    @property
    def notices(self) -> list[Message]:
        found = self.mismatches
        notices = list(found.notices)
        notices += [
            Message("{name} is blank in all {count:,} rows.", name=name, count=count)
            for name, count in self.empty.items()
            if count == self.rows >= _ROWS_TO_TELL
            and name not in (*found.new_categories, *found.unreadable)
        ]
        notices += [
            Message(
                "{name}: values that the model does not know. Rows: {count:,}.",
                name=name,
                count=count,
            )
            for name, count in self.invalid.items()
            if count
        ]
        if self.unscored:
            notices.append(
                Message(
                    "Rows for which the model gives no prediction: {count:,}.", count=self.unscored
                )
            )
        return notices


@dataclass(frozen=True, eq=False)
class Scores:
    outcomes: Outcomes
    # For each row, its outcome.
    index: Integers
    remarks: Remarks
