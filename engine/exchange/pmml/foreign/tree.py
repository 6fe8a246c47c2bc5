"""Another tool's tree, ready to be drawn and to score rows."""

import math
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ....arrays import Array, Flags, Floats, Integers
from ....data.match.columns import columns_for
from ....data.match.encoding import encode_like
from ....data.match.mismatches import Mismatches
from ....data.table import Table
from ....data.values.cells import Cells
from ....data.variables import Variable
from ....messages import Message
from ....progress import Progress
from ....tree.outcomes import Outcomes, Remarks, Scores
from ....tree.predictor import Predictor
from .fields import TestedField
from .inputs import InputField
from .predicates import TRUE, Always, Columns, Compound, first_field
from .results import Batch
from .routing import NOWHERE, Arrivals, Branches, route


@dataclass(frozen=True, eq=False)
class ForeignTree(Branches, Predictor):
    """Arrays and methods go by a node's index, in preorder."""

    parent: Integers
    # One for each node, then the default for rows that reach none, then nothing, for rows that
    # the model refuses.
    outcomes: Outcomes
    declared_target: Variable
    inputs: tuple[InputField, ...]
    fields: tuple[TestedField, ...]
    producer: str = ""
    notices: tuple[Message, ...] = ()

    def __len__(self) -> int:
        return len(self.parent)

    def __repr__(self) -> str:
        return f"<ForeignTree of {self.target!r} with {self.leaves} leaves>"

    @property
    def target_variable(self) -> Variable:
        return self.declared_target

    @property
    def target(self) -> str:
        return self.target_variable.name

    @property
    def classes(self) -> tuple[str, ...]:
        return self.target_variable.categories

    @property
    def is_regression(self) -> bool:
        return not self.target_variable.is_categorical

    @property
    def class_of_interest(self) -> int:
        return int(np.nan_to_num(self.probabilities[0]).argmin()) if self.classes else 0

    @cached_property
    def leaves(self) -> int:
        return sum(not children for children in self.children)

    @cached_property
    def depth(self) -> Integers:
        depth = [0] * len(self)
        for node, parent in enumerate(self.parent[1:].tolist(), 1):
            depth[node] = depth[parent] + 1
        return np.array(depth)

    @cached_property
    def end(self) -> Integers:
        """Give the index at which each node's branch ends."""
        end = list(range(1, len(self) + 1))
        for node, children in reversed(list(enumerate(self.children))):
            end[node] = end[children[-1]] if children else end[node]
        return np.array(end)

    @property
    def ids(self) -> Array:
        return self.outcomes.node_ids[: len(self)]

    @property
    def probabilities(self) -> Floats:
        return self.outcomes.probabilities[: len(self)]

    def predicted(self, node: int) -> str | float | None:
        value = self.outcomes.prediction[node]
        if self.is_regression:
            return None if math.isnan(value) else float(value)
        return None if value < 0 else self.classes[value]

    def label(self, node: int) -> str:
        """Word the condition on the branch into a node."""
        predicate = self.predicates[node]
        return "" if node == 0 and predicate == Always(TRUE) else str(predicate)

    def surrogates(self, node: int) -> list[str]:
        predicate = self.predicates[node]
        if not isinstance(predicate, Compound) or predicate.operator != "surrogate":
            return []
        return [str(part) for part in predicate.parts[1:] if not isinstance(part, Always)]

    def split_branches(self) -> list[tuple[str, list[slice]]]:
        return [
            (name, [slice(at, self.end[at]) for at in branches])
            for branches in self.children
            if branches and (name := first_field(self.predicates[branches[0]]))
        ]

    @property
    def needed_variables(self) -> tuple[Variable, ...]:
        return tuple(given.variable for given in self.inputs)

    def score(self, table: Table, progress: Progress) -> Scores:
        count = len(table)
        raw, mismatches = self._read(table)
        rows, invalid = Batch(count), Counter[str]()
        for given in self.inputs:
            name = given.name
            rows.columns[name], is_invalid, rows.undefined[name] = given.prepare(raw[name])
            invalid[name] = int(is_invalid.sum())
        columns = Columns(count, {field.name: field.encode(rows) for field in self.fields})
        outcomes, index = self._outcomes(route(self, columns, progress), columns.is_refused)
        unscored = int(np.count_nonzero(~outcomes.has_prediction[index]))
        return Scores(outcomes, index, Remarks(mismatches, invalid, unscored))

    def _read(self, table: Table) -> tuple[dict[str, Array], Mismatches]:
        found = columns_for(table, self.needed_variables)
        ordered = [each for each in self.needed_variables if not each.is_categorical]
        encoded = encode_like(table, ordered)
        raw: dict[str, Array] = dict(zip((v.name for v in ordered), encoded.columns, strict=True))
        for name in found.keys() - raw.keys():
            texts = Cells(table, found[name], table.options.na)
            raw[name] = np.array([*(text or None for text in texts.texts), None], object)[
                texts.codes
            ]
        return raw, encoded.mismatches

    def to_dict(self) -> dict[str, Any]:
        """Give what `show --json` prints. Nodes may have many children, so they name parents."""
        ids = self.ids.tolist()
        nodes = [
            {
                "id": ids[node],
                "parent": ids[self.parent[node]] if node else None,
                "condition": self.label(node),
                "rows": float(self.rows[node]),
                "prediction": self.predicted(node),
            }
            for node in range(len(self))
        ]
        classes = None if self.is_regression else self.classes
        return {"target": self.target, "classes": classes, "leaves": self.leaves, "nodes": nodes}

    def _outcomes(self, arrivals: Arrivals, is_refused: Flags) -> tuple[Outcomes, Integers]:
        """Give the tree's outcomes with each blend among these rows, and each row's index."""
        own, index = self.outcomes, np.where(arrivals.node == NOWHERE, len(self), arrivals.node)
        index[is_refused] = len(self) + 1
        total = arrivals.blend.sum(axis=1)
        blended = np.flatnonzero((total > 0) & ~is_refused)
        if not len(blended):
            return own, index

        keys = np.column_stack([index[blended], arrivals.blend[blended] / total[blended, None]])
        blends, place = np.unique(keys, axis=0, return_inverse=True)
        forks, mixes = blends[:, 0].astype(np.int64), blends[:, 1:]
        index[blended] = len(own.prediction) + place.ravel()
        outcomes = Outcomes(
            np.concatenate([own.prediction, mixes.argmax(axis=1)]),
            np.concatenate([own.probabilities, mixes]),
            np.concatenate([own.node_ids, own.node_ids[forks]]),
            np.concatenate([own.node_probability, own.node_probability[forks]]),
            np.concatenate([own.shares, own.shares[forks]]),
        )
        return outcomes, index
