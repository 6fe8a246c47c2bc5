"""Scoring a file, a chunk at a time, into the lines of a score file."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from tempfile import TemporaryFile
from typing import BinaryIO

import numpy as np

from ..arrays import Integers
from ..data.match.encoding import refuse_shifted
from ..data.names import Names, folded
from ..data.options import AUTOMATIC, ReadOptions
from ..data.read.tables import load_table, stream_table
from ..data.table import Table, listing
from ..data.values.cells import Cells
from ..data.variables import Variable, raw_variables
from ..data.writing import RowFormat
from ..files import FilePath, write_whole
from ..messages import Message, ModelError
from ..progress import Progress
from ..tree.nodes.profiles import Profiles
from ..tree.outcomes import Outcomes, Remarks, Scores
from ..tree.predictor import Predictor
from ..tree.task import class_index
from .ordering import Ordering
from .performance import Performance

TABS = RowFormat()


@dataclass(frozen=True)
class Report:
    rows: int
    notices: tuple[Message, ...]
    # The predictions against the target, where the data has it.
    profiles: Profiles | None
    # How many of the rows were written, where only some decisions were wanted.
    written: int | None = None


@dataclass(frozen=True)
class Scoring:
    """One job: a model, the file to score, and the columns of it to copy into the result."""

    model: Predictor
    source: FilePath
    reading: ReadOptions = AUTOMATIC
    keep: Sequence[str] = ()
    # The decisions whose rows are written. With none, all rows are.
    only: Sequence[str] = ()
    # Whether the likeliest rows come first, and of which class if not of the class of interest.
    sort: bool = False
    class_name: str | None = None

    def save(self, path: FilePath, progress: Progress, inputs: Sequence[FilePath] = ()) -> Report:
        with write_whole(path, inputs=[self.source, *inputs]) as stream:
            return self.write(stream, progress, RowFormat.for_file(path))

    def write(self, stream: BinaryIO, progress: Progress, form: RowFormat = TABS) -> Report:
        if not self.sort:
            return self._write(stream, progress, form, None)
        with TemporaryFile() as spool:
            return self._write(stream, progress, form, Ordering(spool))

    def _write(
        self, stream: BinaryIO, progress: Progress, form: RowFormat, ordering: Ordering | None
    ) -> Report:
        performance, wanted, label = Performance(self.model), self._wanted(), self._label()
        lines = _Lines(performance.target.categories, form)
        remarks, notices = Remarks(), list[Message]()
        held = b""
        for table in self._chunks(performance, progress):
            if table.options.no_header and not lines.count:
                model, origin = self.model, self.model.origin
                width = origin.width if origin else 0
                refuse_shifted(table, model.training_variables, model.target_variable, width)
            names = Names(table.names)
            kept = names.all_matching(self.keep)
            scores = self.model.score(table, progress.silent())
            performance.add(table, scores)
            remarks += scores.remarks
            notices += table.notices
            stream.write(held)
            text = lines.heading(scores.outcomes, kept)
            rows = np.arange(len(table))
            if wanted:
                rows = rows[np.isin(scores.outcomes.segments["decision"], wanted)[scores.index]]
            columns = lines.of_chunk(table, scores, kept, rows)
            if ordering:
                ordering.add(scores.outcomes.likelihoods(label)[scores.index[rows]], columns)
            else:
                text += _joined(columns)
            held = text.encode(errors="backslashreplace")
            # Only the end shows a column to be all unreadable. A short file then gets no scores.
            if not any(remarks.mismatches.wrong_kind.values()):
                stream.write(held)
                held = b""
            stream.flush()
        remarks.mismatches.refuse_wrong_kind()
        stream.write(held)
        for run in ordering.highest_first() if ordering else ():
            progress.check()
            stream.write(run)
        stream.flush()
        notices += [*remarks.notices, *performance.notices]
        written = lines.written if self.only else None
        return Report(lines.count, tuple(notices), performance.profiles(), written)

    def _wanted(self) -> list[str]:
        """Find the decisions whose rows are written. Letter case matters only where it must."""
        if not self.only:
            return []
        if not (known := self.model.leaf_decisions):
            raise ModelError("The model has no decisions to choose rows by.")
        wanted = []
        for given in self.only:
            alike = [each for each in known if folded(each) == folded(given)]
            if given not in known and len(alike) != 1:
                raise ModelError(
                    "No leaf has the decision {name}. The decisions are: {known}.",
                    name=given,
                    known=listing(known, 12),
                )
            wanted.append(given if given in known else alike[0])
        return wanted

    def _label(self) -> int | None:
        """Find the class to sort by. A numeric target is sorted by its value."""
        target = self.model.target_variable
        if self.class_name is not None:
            return class_index(target, self.class_name)
        return self.model.class_of_interest if target.is_categorical else None

    def read_back(self, path: FilePath, progress: Progress) -> Table:
        """Read a score file that `save` wrote, with the classes exactly as they are spelled."""
        separator = RowFormat.for_file(path).separator
        options = ReadOptions(separator=separator, encoding="utf-8", decimal=".", header_row=1)
        has_classes = self.model.target_variable.is_categorical
        like = [Variable("Score", "categorical" if has_classes else "numeric")]
        return load_table(path, options, progress, like=like, set_aside=())

    def _chunks(self, performance: Performance, progress: Progress) -> Iterator[Table]:
        variables, labels = self.model.needed_variables, tuple[str, ...]()
        if origin := self.model.origin:
            labels = origin.labels
            if origin.options.no_header:
                # Where columns go by their places, each has to fit the training column there.
                variables = self.model.training_variables
        like = raw_variables([*variables, *performance.variables])
        return stream_table(
            self.source, self.reading, progress, like=like, labels=labels, keep=self.keep
        )


class _Lines:
    """Rows with the same outcome share their text, which is made once."""

    def __init__(self, classes: tuple[str, ...], form: RowFormat) -> None:
        self._classes, self._form = classes, form
        self._outcomes: Outcomes | None = None
        self.count = self.written = 0

    def of_chunk(
        self, table: Table, scores: Scores, kept: list[str], rows: Integers
    ) -> list[list[str]]:
        """Make the lines of some of a chunk's rows, in pieces by column."""
        index, form = scores.index[rows], self._form
        self._make_texts(scores.outcomes, index)
        cases = list(map(str, (rows + self.count + 1).tolist()))
        self.count, self.written = self.count + len(table), self.written + len(rows)
        columns = [cases, self._texts[index].tolist()]
        for name in kept:
            written = Cells(table, name)
            cells = [form.separator + form.cell(text) for text in (*written.seen, "")]
            columns.append(np.array(cells, object)[written.codes[rows]].tolist())
        return [*columns, self._ends[index].tolist()]

    def heading(self, outcomes: Outcomes, kept: list[str]) -> str:
        """Give the line of names before the first chunk, and nothing later."""
        if self._outcomes is not None:
            return ""
        chances = [f"P({name})" for name in self._classes]
        shares = [f"Share({name})" for name in self._classes[: outcomes.shares.shape[1]]]
        names = ["Case", "Score", *chances, "Profile/Node", "P(Node)", *shares, *kept]
        return self._form.line([*names, *map(str.capitalize, outcomes.segments)])

    def _make_texts(self, outcomes: Outcomes, index: Integers) -> None:
        """Make what stands before the kept columns and after them, for each new outcome."""
        if outcomes is not self._outcomes:
            self._outcomes = outcomes
            self._texts, self._ends = np.empty((2, len(outcomes.prediction)), object)
            self._is_made = np.zeros(len(self._texts), bool)
        wanted = np.unique(index[~self._is_made[index]])
        separator, cell = self._form.separator, self._form.cell
        names = [*map(cell, self._classes), ""]
        for place in wanted.tolist():
            predicted = outcomes.prediction[place]
            cells = [
                names[predicted] if self._classes else _digits(predicted),
                *map(_digits, outcomes.probabilities[place].tolist()),
                cell(str(outcomes.node_ids[place])),
                _digits(outcomes.node_probability[place]),
                *map(_digits, outcomes.shares[place].tolist()),
            ]
            self._texts[place] = separator + separator.join(cells)
            labels = (separator + cell(texts[place]) for texts in outcomes.segments.values())
            self._ends[place] = "".join(labels) + "\n"
        self._is_made[wanted] = True


def _joined(columns: list[list[str]]) -> str:
    pieces = [""] * (len(columns) * len(columns[0]))
    for place, column in enumerate(columns):
        pieces[place :: len(columns)] = column
    return "".join(pieces)


def _digits(value: float) -> str:
    return "" if math.isnan(value) else f"{value:.9g}"
