"""A tree as if-then rules. As a file, they read the same in any language."""

import math
from collections.abc import Iterator

from ...tree.model import Model
from ...tree.nodes.tallies import Tally
from ...tree.tree import Tree
from .paths import Steps, Word, known_values, leaf_clauses, node_clauses, steps_of, turns
from .wording import as_seen, in_words, preparation_in_words, quoted, unseen_in_words, value_text


def clauses(
    tree: Tree, node: int, paths: bool = False, word: Word = in_words, steps: Steps | None = None
) -> list[str]:
    """Word a node's rule, one clause for each variable, or its path, one for each split.

    To word many nodes, give them all the same `steps_of(tree, as_seen)`.
    """
    return node_clauses(tree, node, word, not paths, steps or steps_of(tree, as_seen))


def rule_lines(model: Model, paths: bool = False) -> Iterator[str]:
    tree, target = model.shown, quoted(model.task.target.name)
    yield f"# {'Paths' if paths else 'Rules'} for {target}, one for each leaf: {model.leaves}."
    if classes := model.task.classes:
        lifted = (
            quoted(classes[tree.shown_class(0)]) if len(classes) == 2 else "the predicted class"
        )
        yield f"# Shares count rows. Lift is the share of {lifted} over its share of all rows."
    yield from (f"# {line}" for line in preparation_in_words(model.settings))
    has_priors = bool(classes) and not model.settings.has_train_priors
    for leaf, texts in leaf_clauses(tree, in_words, not paths, as_seen):
        yield ""
        name, decision = model.names[leaf], model.decisions[leaf]
        yield f"Node {tree.ids[leaf]}" + (f": {quoted(name)}" if name else "")
        yield "  IF   " + "\n  AND  ".join(texts or ["always"])
        yield f"  THEN {target} = {prediction_text(tree, leaf)}"
        if decision:
            yield f"       decision: {quoted(decision)}"
        if note := model.label_of(leaf).note:
            yield f"       note: {quoted(note)}"
        figures = _figures(tree, tree.train, leaf, model.task.classes)
        yield f"       train: {figures}{_money(model, model.scored, leaf)}"
        if tree.test is not None:
            classes = model.task.classes + model.new_classes
            figures = _figures(tree, tree.test, leaf, classes)
            yield f"       test:  {figures}{_money(model, tree.test, leaf)}"
        if classes and tree.smoothed is not None and tree.is_smoothed[leaf]:
            shares = _by_class(model.task.classes, tree.smoothed[leaf].tolist())
            yield f"       smoothed shares: {shares}"
        if has_priors:
            chances = _by_class(model.task.classes, tree.probabilities[leaf].tolist())
            yield f"       probability under {model.settings.priors_in_words}: {chances}"
    yield from _unseen_lines(tree)
    yield from _surrogate_lines(tree)


def prediction_text(tree: Tree, node: int) -> str:
    """Word a node's prediction for people. `tree.predicted` gives the plain value."""
    predicted = tree.predicted(node)
    if isinstance(predicted, str):
        return quoted(predicted)
    return value_text(tree.task.target, predicted) + " (smoothed)" * bool(tree.is_smoothed[node])


def percent(share: float) -> str:
    """Write a share with as many digits as it takes not to pass for all rows."""
    return f"{100 * share:.{3 if not 0.9995 <= share < 1 else 9}g}%"


def _by_class(classes: tuple[str, ...], shares: list[float]) -> str:
    pairs = zip(classes, shares, strict=True)
    return ", ".join(f"{quoted(name)} {percent(share)}" for name, share in pairs if share)


def _figures(tree: Tree, tally: Tally, leaf: int, classes: tuple[str, ...]) -> str:
    rows, weight, total = int(tally.rows[leaf]), float(tally.weight[leaf]), float(tally.weight[0])
    if not rows:
        return "rows 0"
    size = f"rows {rows}" + (f", weight {weight:.9g}" if weight != rows else "")
    size += f" ({percent(weight / total)})"
    if not classes:
        error = math.sqrt(tally.squared_error[leaf] / weight)
        mean, rmse = (value_text(tree.task.target, *x) for x in ((tally.mean[leaf], 9), (error, 4)))
        return f"{size}; mean {mean}; root mean squared error {rmse}"
    shares = [count / weight for count in tally.counts[leaf].tolist()]
    label = tree.shown_class(leaf)
    overall = float(tally.counts[0, label]) / total
    lift = f"; lift {shares[label] / overall:.3g}" if overall else ""
    return f"{size}; shares {_by_class(classes, shares)}{lift}"


def _money(model: Model, tally: Tally, leaf: int) -> str:
    """Word the sum of each measure and the profit, to follow a leaf's other figures."""
    if not (money := model.money):
        return ""
    figures = money.figures(tally[leaf : leaf + 1]).take(0)
    sums = zip(money.measures, figures.sums, strict=True)
    text = "".join(f"; sum of {quoted(name)} {total:.12g}" for name, total in sums)
    return text + f"; profit {figures.profit:.12g}" * money.has_profit


def _unseen_lines(tree: Tree) -> Iterator[str]:
    yield ""
    yield "# The rules name the categories and the blanks that the training rows had."
    yield "# A category that the model does not know counts as blank. All else goes as follows."
    for node in tree.inner.tolist():
        if not tree.continues[node] and (ways := unseen_in_words(tree, node)):
            yield f"At {tree.ids[node]}, {'; '.join(ways)}."


def _surrogate_lines(tree: Tree) -> Iterator[str]:
    records = tree.conditions.records
    for node in dict.fromkeys(records["node"][records["is_surrogate"]].tolist()):
        node_id, split, _ = turns(tree, node)[0]
        yield ""
        name = quoted(split.condition.variable)
        if split.continues:
            band = in_words.branch(tree, node + 1)
            yield f"{node_id} is a step within {tree.ids[tree.head(node)]}. Its left is {band}."
        yield f"At {node_id}, where {name} is blank, the first of these that is not blank decides:"
        for surrogate in split.surrogates:
            yield f"  left if {in_words(known_values(tree, surrogate.condition, True))}"
        yield f"  if all are blank, {'left' if split.missing_go_to_left else 'right'}"
