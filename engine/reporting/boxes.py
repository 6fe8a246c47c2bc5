"""What the picture says about each node, of our own trees and of other tools'."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from ..arrays import Array, Floats
from ..exchange.export.rules import clauses
from ..exchange.pmml.foreign.tree import ForeignTree
from ..messages import Message
from ..readable import count
from ..tree.describing.distributions import distributions_of
from ..tree.model import Model
from ..tree.predictor import Predictor
from .page import amount, rate
from .plain_words import PlainWording
from .tables import full_bar

Say = Callable[[Message], str]

BLUE = "#2563a8"
# They stay apart for the colour-blind. A box also names its class, so they may repeat.
CLASS_COLOURS = (BLUE, "#d9730d", "#12876f", "#b0478c", "#8a7a12", "#5b54c4", "#c2402f", "#5d6b7a")


class Box(NamedTuple):
    """Its texts are in the reader's language."""

    # The variable that its parent asks about, and the answers that lead here.
    variable: str
    answer: str
    figures: str
    # From 0 to 1: its rate beside the highest, and its share of all rows.
    heat: float
    size: float
    colour: str
    # Only a segment has these: its number and name, and its decision or prediction.
    title: str
    outcome: str


class PictureBoxes(ABC):
    """This gives each node its box. Nodes go by their index in preorder."""

    ids: Array
    rows: Array
    # The rate that each node shows.
    rates: Floats

    def __init__(self, model: Predictor, say: Say) -> None:
        self.model, self.say = model, say
        self.target = model.target_variable
        self.classes = self.target.categories
        self._made: dict[int, Box] = {}

    @abstractmethod
    def children(self, node: int) -> Sequence[int]: ...

    @abstractmethod
    def rule(self, node: int, most: int) -> list[str]:
        """Word the conditions that lead to a node, with at most so many categories in each."""

    @abstractmethod
    def _branch(self, node: int) -> tuple[str, str]:
        """Give the variable and the answer that lead from a node's parent to it."""

    @abstractmethod
    def _predicted(self, node: int) -> str | float | None: ...

    def _name(self, node: int) -> str:
        return ""

    def _outcome(self, node: int) -> str:
        predicted = self._predicted(node)
        is_said = len(self.classes) > 2 or not self.classes
        if predicted is None or (is_said and not math.isnan(self.rates[node])):
            return ""
        return self.say(Message("predicts {value}", value=predicted))

    def _rates_of(self, shares: Floats, prediction: Array) -> Floats:
        """Give each node the share of the class of interest or, of more classes, of its own."""
        if len(self.classes) > 2:
            return np.where(prediction < 0, np.nan, shares[np.arange(len(shares)), prediction])
        return shares[:, self.model.class_of_interest]

    @cached_property
    def _heats(self) -> Floats:
        known = self.rates[~np.isnan(self.rates)]
        low, high = known.min(initial=0), full_bar(known.max(initial=0), bool(self.classes))
        heats: Floats = np.nan_to_num((self.rates - low) / (high - low or 1))
        return heats

    @property
    def legend(self) -> Message:
        """Say what the figures in a box are."""
        name = self.target.name
        if not self.classes:
            return Message("Each box gives the mean of {name} in its training rows.", name=name)
        if len(self.classes) > 2:
            return Message(
                "Each box gives the {name} that it predicts, and the share of its training rows "
                "that have it.",
                name=name,
            )
        return Message(
            "Each box gives the share of its training rows in which {name} is {value}.",
            name=name,
            value=self.classes[self.model.class_of_interest],
        )

    def __getitem__(self, node: int) -> Box:
        if node not in self._made:
            self._made[node] = self._box(node)
        return self._made[node]

    def _box(self, node: int) -> Box:
        variable, answer = self._branch(node) if node else ("", self.say(Message("All rows")))
        rows, value, colour = float(self.rows[node]), float(self.rates[node]), BLUE
        figures = [] if math.isnan(value) else [rate(value, bool(self.classes))]
        if len(self.classes) > 2 and isinstance(predicted := self._predicted(node), str):
            figures = [f"{each} {predicted}" for each in figures]
            colour = CLASS_COLOURS[self.classes.index(predicted) % len(CLASS_COLOURS)]
        if not math.isnan(rows):
            figures.append(self.say(Message("{count} rows", count=count(rows))))
        title = outcome = ""
        if not self.children(node):
            numbered = self.say(Message("Segment {number}", number=self.ids[node]))
            title = f"{self.ids[node]}: {name}" if (name := self._name(node)) else numbered
            outcome = self._outcome(node)
        size = rows / self.rows[0] if self.rows[0] > 0 and rows > 0 else 0
        heat = float(self._heats[node])
        return Box(variable, answer, " · ".join(figures), heat, size, colour, title, outcome)


class _OwnBoxes(PictureBoxes):
    model: Model

    def __init__(self, model: Model, say: Say) -> None:
        super().__init__(model, say)
        self.tree = tree = model.shown
        self.ids, self.rows = tree.ids, tree.train.rows
        rates = self._rates_of(tree.shares, tree.prediction) if self.classes else tree.train.mean
        self.rates = np.where(self.rows > 0, rates, np.nan)
        self._words = PlainWording(say, sizes=cache(self._category_sizes))
        self._answers = replace(self._words, is_named=False, most=2)

    def _category_sizes(self, name: str) -> dict[str, float]:
        model, variable = self.model, self.tree.task.variable(name)
        known = model.saved_distributions
        if model.data:
            known = distributions_of(model.data.train, [model.task.variables.index(variable)])
        if name not in known:
            return {}
        sizes = zip(known[name].codes.tolist(), known[name].weights.tolist(), strict=False)
        return {variable.categories[code]: size for code, size in sizes}

    def children(self, node: int) -> Sequence[int]:
        return self.tree.children(node)

    def rule(self, node: int, most: int) -> list[str]:
        return clauses(self.tree, node, word=replace(self._words, most=most))

    def _branch(self, node: int) -> tuple[str, str]:
        tree = self.tree
        variable = tree.task.variables[tree.split_variable[tree.parent[node]]]
        return variable.name, self._answers.branch(tree, node)

    def _predicted(self, node: int) -> str | float:
        return self.tree.predicted(node)

    def _name(self, node: int) -> str:
        return str(self.model.names[node])

    def _outcome(self, node: int) -> str:
        if decision := self.model.decisions[node]:
            return f"→ {decision}"
        if not self.classes and (self.tree.is_smoothed[node] or not self.rows[node]):
            return self.say(Message("predicts {value}", value=amount(self.tree.prediction[node])))
        return super()._outcome(node)


class _ForeignBoxes(PictureBoxes):
    model: ForeignTree

    def __init__(self, tree: ForeignTree, say: Say) -> None:
        super().__init__(tree, say)
        self.ids, self.rows = tree.ids, tree.rows
        prediction = tree.outcomes.prediction[: len(tree)]
        self.rates = self._rates_of(tree.probabilities, prediction) if self.classes else prediction

    def children(self, node: int) -> Sequence[int]:
        return self.model.children[node]

    def rule(self, node: int, most: int) -> list[str]:
        path = []
        while node:
            path.append(self.model.label(node))
            node = int(self.model.parent[node])
        return path[::-1]

    def _branch(self, node: int) -> tuple[str, str]:
        return "", self.model.label(node)

    def _predicted(self, node: int) -> str | float | None:
        return self.model.predicted(node)

    @property
    def legend(self) -> Message:
        return Message("The figures in each box are those that the model's file gives.")


def boxes_of(model: Predictor, say: Say) -> PictureBoxes:
    if isinstance(model, ForeignTree):
        return _ForeignBoxes(model, say)
    assert isinstance(model, Model)
    return _OwnBoxes(model, say)
