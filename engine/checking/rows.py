"""New rows, a chunk at a time, each with its leaf and with what else a check needs of it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

from ..arrays import Flags, Floats, Integers
from ..data.match.columns import has_column
from ..data.match.encoding import encode_like, encode_target, refuse_shifted
from ..data.options import ReadOptions
from ..data.read.tables import stream_table
from ..data.table import Table, listing
from ..data.values.frames import as_table
from ..data.variables import Variable
from ..files import FilePath
from ..messages import DataError, Message
from ..progress import Progress
from ..tree.model import SetName
from ..tree.outcomes import Remarks
from ..tree.training.row_rules import group_keys
from .reference import Reference

NewRows = pd.DataFrame | Table | FilePath


@dataclass(frozen=True, eq=False)
class ScoredChunk:
    """Each array has an item for each row. What the data lacks is None."""

    # A place among the reference's leaves, or -1 for a row that is left out.
    leaves: Integers
    target: Floats | None
    weights: Floats | None
    amounts: Sequence[Floats] | None
    # The encoded variables, by name.
    columns: Mapping[str, Floats] = field(default_factory=dict)
    # Rows of one group have the same number, which is not `ALONE`.
    groups: Integers | None = None

    def only(self, rows: Flags) -> "ScoredChunk":
        return ScoredChunk(
            self.leaves[rows],
            None if self.target is None else self.target[rows],
            None if self.weights is None else self.weights[rows],
            self.amounts and [values[rows] for values in self.amounts],
            {name: values[rows] for name, values in self.columns.items()},
            None if self.groups is None else self.groups[rows],
        )


def own_rows(reference: Reference, set_name: SetName) -> ScoredChunk:
    """Take the training or the test rows that a model holds."""
    model = reference.model
    assert model
    data = model.dataset(set_name)
    return ScoredChunk(
        reference.leaves_of(model.placement(set_name).leaf_of_rows(model.shown)),
        data.target,
        data.weights if model.weights else None,
        [column.values for column in data.amounts if reference.amounts],
        {v.name: data.values[model.task.index_of(v.name)] for v in reference.variables},
        data.groups,
    )


def chunks(
    references: Sequence[Reference],
    source: NewRows,
    reading: ReadOptions,
    progress: Progress,
    more: Sequence[Variable] = (),
) -> Iterator[Table]:
    """Read the columns that these trees need, and `more`."""
    if isinstance(source, pd.DataFrame | Table):
        yield as_table(source)
        return
    like, labels = list(more), list[str]()
    models = [each.model for each in references if each.model]
    for each in references:
        like += [*filter(None, [each.group, each.weights]), *each.variables, each.target]
        like += each.amounts
    for model in models:
        labels += model.origin.labels if model.origin else ()
        # Where columns go by their places, each has to fit the training column there.
        like += model.task.variables if model.origin and model.origin.options.no_header else ()
    like = list({variable.name: variable for variable in like if variable.name}.values())
    tables = stream_table(source, reading, progress, like=like, labels=labels, is_scored=False)
    for at, table in enumerate(tables):
        for model in models if table.options.no_header and not at else ():
            width = model.origin.width if model.origin else 0
            refuse_shifted(table, model.task.variables, model.task.target, width)
        yield table


class Router:
    """A router sends chunks through one tree, and gathers what there is to report of them."""

    def __init__(self, reference: Reference) -> None:
        self.reference, self.remarks = reference, Remarks()
        self._notices: dict[Message, None] = {}
        self._new_classes: dict[str, None] = {}
        self._astray = 0

    def batch(self, table: Table, progress: Progress) -> ScoredChunk:
        reference, columns = self.reference, {}
        if reference.model is None:
            scores = reference.tree.score(table, progress)
            nodes, remarks = scores.index, replace(scores.remarks, unscored=0)
        else:
            encoded = encode_like(table, reference.variables)
            nodes = reference.model.locate(encoded.columns, len(table), progress)
            remarks = Remarks(encoded.mismatches)
            columns = dict(zip((v.name for v in reference.variables), encoded.columns, strict=True))
        self.remarks += remarks
        leaves = reference.leaves_of(nodes)
        self._astray += int(np.count_nonzero(leaves < 0))
        target = self._target(table)
        amounts = None if target is None else self._amounts(table)
        group = reference.group
        groups = group_keys(table, group) if group and has_column(table, group) else None
        return ScoredChunk(leaves, target, self._weights(table), amounts, columns, groups)

    def _numbers(self, table: Table, variables: Sequence[Variable]) -> list[Floats]:
        encoded = encode_like(table, variables)
        self.remarks += Remarks(encoded.mismatches)
        return encoded.columns

    def _target(self, table: Table) -> Floats | None:
        target = self.reference.target
        if not target.name or not has_column(table, target):
            return None
        if not target.is_categorical:
            return self._numbers(table, [target])[0]
        column = encode_target(table, target)
        if len(self._new_classes) < 6:
            new = column.variable.categories[len(target.categories) :]
            self._new_classes |= dict.fromkeys(new[:6])
        return column.values

    def _weights(self, table: Table) -> Floats | None:
        if (variable := self.reference.weights) is None:
            return None
        if not has_column(table, variable):
            self._notices[unweighted(variable)] = None
            return None
        return self._numbers(table, [variable])[0]

    def _amounts(self, table: Table) -> list[Floats] | None:
        wanted = self.reference.amounts
        if lacking := [each.name for each in wanted if not has_column(table, each)]:
            self._notices[unpriced(lacking)] = None
            return None
        return self._numbers(table, wanted)

    def finish(self) -> list[Message]:
        """Refuse a column that was of the wrong kind throughout, and give the notices."""
        self.remarks.mismatches.refuse_wrong_kind()
        notices = [*self.remarks.notices, *self._notices]
        if self._new_classes:
            notices.append(
                Message(
                    "{name} holds classes that the model lacks, which count as errors: {new}. The "
                    "model's are: {known}.",
                    name=self.reference.target.name,
                    new=listing(self._new_classes),
                    known=listing(self.reference.target.categories),
                )
            )
        if self._astray:
            notices.append(
                Message("Rows left out, as they end in no one node: {count:,}.", count=self._astray)
            )
        return notices


def unweighted(weights: Variable) -> Message:
    return Message("The data lacks the weight {name}, so each row counts once.", name=weights.name)


def unpriced(names: Sequence[str]) -> Message:
    return Message("The profit is left out, as the data lacks {names}.", names=listing(names))


def weightless(count: int) -> list[Message]:
    notice = Message("Rows left out for want of a weight above 0: {count:,}.", count=count)
    return [notice] * bool(count)


def no_rows() -> DataError:
    return DataError("No row is left to judge the tree on.")
