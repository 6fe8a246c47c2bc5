"""The Score window's form: the files, and which rows and columns to write."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path

from textual.app import ComposeResult

from treewright.engine.data.choices import quoted, split_line
from treewright.engine.data.options import ReadOptions, reading_flags
from treewright.engine.messages import Message
from treewright.engine.scoring.score_file import Scoring
from treewright.engine.tree.predictor import Predictor

from ...widgets.containers import Horizontal
from ...widgets.fields import Button, ChoiceField, FileField, Form, TextField

SCORE = Message("Score")


def _classes_of(model: Predictor | None) -> Sequence[str]:
    """List the model's classes, with the class of interest first."""
    if model is None or not (classes := model.target_variable.categories):
        return ()
    return list(dict.fromkeys([classes[model.class_of_interest], *classes]))


class ScoreForm(Form):
    """Takes the model's file and the data, and the choices that make a list of the scores."""

    DEFAULT_CSS = "ScoreForm > Horizontal { height: 1; }"

    def __init__(self, path: Path | None, score: Callable[[], object]) -> None:
        super().__init__()
        self.model_file = FileField(Message("Model"), path, id="model")
        self.data_file = FileField(Message("Data"), id="data")
        self.kept = TextField(
            Message("Columns to keep"),
            help=Message("Names to copy into the scores, such as an id, with commas between."),
        )
        self.only = ChoiceField(
            Message("Rows"), [], help=Message("All rows, or only those with one decision.")
        )
        self.order = ChoiceField(Message("Order"), [], help=Message("Which rows come first."))
        self.button = Button(SCORE, score, "r")
        # The data's identifiers, and those that were put into the field.
        self.identifiers: list[str] = []
        self._suggested = ""

    def compose(self) -> ComposeResult:
        yield from (self.model_file, self.data_file, self.only, self.order, self.kept)
        yield Horizontal(self.button)

    def offer_choices(
        self, model: Predictor | None, only: str | None = None, likeliest: str | None = None
    ) -> None:
        """Offer the model's decisions, and its classes to sort by."""
        decisions = model.leaf_decisions if model else []
        rows = [(each, Message("Only: {decision}", decision=each)) for each in decisions]
        self.only.set_options([(None, Message("All")), *rows], only)
        self.only.display = bool(decisions)
        classes = _classes_of(model)
        orders = [(each, Message("Likeliest {name} first", name=each)) for each in classes]
        as_read = None, Message("As in the data")
        self.order.set_options([as_read, *(orders or [("", Message("Highest first"))])], likeliest)

    def keep_identifiers(self, model: Predictor | None) -> None:
        """Suggest the table's identifiers, unless the user has chosen columns."""
        needed = {each.name for each in model.needed_variables} if model else set()
        if self.kept.value == self._suggested:
            names = [name for name in self.identifiers if name not in needed]
            self.kept.value = self._suggested = ", ".join(map(quoted, names))

    def usual_output(self) -> Path:
        """Name the result after the data. A list is for a spreadsheet, and says its decision."""
        data = self.data_file.value
        if data is None or (self.only.value is None and self.order.value is None):
            return Path(f"{data}.sco")
        ending = re.sub(r"\W+", "-", self.only.value or "sorted")[:40].strip("-") or "list"
        return data.with_name(f"{data.stem}-{ending}.csv")

    def scoring(self, model: Predictor, reading: ReadOptions) -> Scoring:
        """Read the fields. The data has been chosen by now."""
        data, order = self.data_file.value, self.order.value
        assert data
        keep, only = split_line(self.kept.value), list(filter(None, [self.only.value]))
        return Scoring(model, data, reading, keep, only, order is not None, order or None)

    def command(self, output: Path, reading: ReadOptions) -> list[object]:
        """Give the batch command that writes the same file."""
        only, order = self.only.value, self.order.value
        model = self.model_file.value or "MODEL.xml"
        words: list[object] = ["score", model, self.data_file.value, "-o", output]
        words += [word for name in split_line(self.kept.value) for word in ("--keep", name)]
        words += ["--only", only] * bool(only)
        words += ["--sort"] * (order is not None) + ["--class", order] * bool(order)
        return [*words, *reading_flags(reading)]
