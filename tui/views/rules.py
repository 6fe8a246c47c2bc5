"""A node's rule in words, and the table of scored rows, each of which ends in its rule."""

from collections.abc import Callable
from functools import cache, partial

from treewright.engine.evaluation.scored_rows import ScoredRows
from treewright.engine.exchange.export.paths import steps_of
from treewright.engine.exchange.export.wording import as_seen
from treewright.engine.tree.model import Model
from treewright.engine.tree.tree import Tree

from ..language import _
from .grid import Grid, Heading, plain
from .text import count, number
from .tree.branches import rule_text

WRONG_MARK = "✗"


def rule_texts(tree: Tree, paths: bool = False) -> Callable[[int], str]:
    """Make a function that words a node's rule, once however many rows have it."""
    return cache(partial(rule_text, tree, paths=paths, steps=steps_of(tree, as_seen)))


def scoring_grid(model: Model, scored: ScoredRows) -> Grid:
    tree, decided = model.shown, bool(model.leaf_decisions)
    is_regression, rule = tree.task.is_regression, rule_texts(tree)
    value = number if is_regression else None
    headings = [
        Heading(_("Case"), count),
        Heading(_("Actual"), value),
        Heading(_("Prediction"), value),
        Heading(_("Error"), value),
        Heading(_("Leaf"), str),
        *[Heading(_("Decision"))] * decided,
        Heading(_("Rule")),
    ]

    def row(index: int) -> list[object]:
        actual, predicted = scored.actual[index], scored.predicted[index]
        if is_regression:
            outcome: list[object] = [plain(actual), plain(predicted), plain(predicted - actual)]
        else:
            outcome = [scored.classes[int(actual)], scored.classes[predicted]]
            outcome.append(WRONG_MARK if actual != predicted else None)
        leaf = int(scored.leaf[index])
        decision = [model.decisions[leaf]] if decided else []
        return [int(scored.case[index]), *outcome, int(tree.ids[leaf]), *decision, rule(leaf)]

    return Grid(headings, len(scored), row)
