"""Giving nodes their names, decisions and notes. The tree and its sequence stay as they are."""

from collections.abc import Iterable
from dataclasses import replace
from numbers import Integral
from unicodedata import category

import numpy as np

from ...arrays import Flags, Integers
from ...messages import Message, ModelError, SettingsError
from ..describing.labels import Label
from ..describing.money import Figures
from ..model import Model
from ..setting_kinds import RowCount
from ..task import ratio

LONGEST_TEXT = {"name": 200, "decision": 200, "note": 2_000}
_PARTS = {"name": Message("Name"), "decision": Message("Decision"), "note": Message("Note")}
_BUDGET = RowCount(0, 2**63 - 1)


def label_node(
    model: Model,
    node_id: int | Iterable[int],
    *,
    name: str | None = None,
    decision: str | None = None,
    note: str | None = None,
) -> Model:
    """Label one node of the selected tree, or several. An empty text removes what was there."""
    tree = model.shown
    ids = list(node_id) if isinstance(node_id, Iterable) else [node_id]
    for absent in np.setdiff1d(ids, tree.ids[~tree.continues])[:1]:
        raise ModelError("The tree has no node {node}.", node=absent)
    given = {"name": name, "decision": decision, "note": note}
    texts = {part: _tidy(part, text) for part, text in given.items() if text is not None}
    labels = dict(model.labels)
    if decision is not None:
        # What was decided in a larger tree of the sequence, below these leaves, gives way.
        full = model.full
        leaves = np.intersect1d(ids, tree.ids[tree.leaves])
        for hidden in np.intersect1d(full.ids[full.below(np.isin(full.ids, leaves))], list(labels)):
            labels[int(hidden)] = replace(labels[hidden], decision="")
    for each in map(int, ids):
        labels[each] = replace(labels.get(each, Label()), **texts)
    return replace(model, labels={each: label for each, label in labels.items() if label})


def _tidy(part: str, text: object) -> str:
    """Put a text on one line, so that it is the same in a table, a score file and a query."""
    tidy = " ".join(str(text).split())
    if len(tidy) > LONGEST_TEXT[part] or any(category(c) in ("Cc", "Cs", "Cn") for c in tidy):
        raise SettingsError(
            "{name}: at most {most:,} characters are allowed, and no control characters.",
            name=_PARTS[part],
            most=LONGEST_TEXT[part],
        )
    return tidy


def without_decisions(model: Model, node_id: int | None = None) -> Model:
    """Remove the decisions of a node and of all below it, or those of the whole tree."""
    tree = model.shown
    branch = tree if node_id is None else tree.branch(tree.index_of(node_id))
    return label_node(model, branch.ids[~branch.continues].tolist(), decision="")


def best_first(train: Figures, by_profit: bool) -> Integers:
    """Order groups by what one of their training rows earns, or else by their rate."""
    worth = ratio(train.profit if by_profit else train.hits, train.weight)
    return np.lexsort((-train.weight, -worth, train.weight == 0))


def pays(train: Figures) -> Flags:
    """Tell which groups earn something. One that breaks even, up to rounding, does not."""
    earns: Flags = train.profit > 1e-12 * np.sqrt(train.profit_squares * train.rows)
    return earns


def decide_by_profit(
    model: Model, decision: str, otherwise: str = "skip", max_rows: int | str | None = None
) -> Model:
    """Give the decision to each leaf that earns something on its training rows.

    `max_rows` is a budget of training rows, or a share of them such as "20%". The leaves are taken
    best first, up to the first that does not fit. The others get `otherwise`.
    """
    if not model.money.has_profit:
        raise ModelError("The tree has no profit to decide by. Say what a row earns first.")
    if _tidy("decision", decision) in ("", _tidy("decision", otherwise or "")):
        raise SettingsError("Give a decision, and another one for the other leaves.")
    tree = model.shown
    train = model.money.figures(model.scored[tree.leaves])
    order = best_first(train, by_profit=True)
    is_chosen = pays(train)[order]
    if max_rows is not None:
        budget = _BUDGET.tidy("max_rows", max_rows)
        _BUDGET.check("max_rows", budget)
        whole = float(train.weight.sum())
        limit = int(budget) if isinstance(budget, Integral) else float(budget[:-1]) * whole / 100
        fits = np.cumsum(train.weight[order]) <= limit * (1 + 1e-12)
        if is_chosen[0] and not fits[0]:
            raise ModelError(
                "The best leaf alone has {rows:,.0f} training rows, which is over the budget. "
                "Split it, or select a larger tree.",
                rows=train.weight[order[0]],
            )
        is_chosen &= fits
    ids = tree.ids[tree.leaves[order]]
    model = label_node(without_decisions(model), ids[is_chosen].tolist(), decision=decision)
    return label_node(model, ids[~is_chosen].tolist(), decision=otherwise or "")
