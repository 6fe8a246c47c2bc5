"""Models with a seeded choice of every setting, followed by a few edits of every kind."""

import random
from functools import partial

import numpy as np
import pandas as pd

from treewright.engine import (
    History,
    ModelError,
    NodeStudy,
    copy_branch,
    decide_by_profit,
    expand_node,
    label_node,
    new_sequence,
    optimise,
    prune_node,
    reweigh,
    set_money,
    split_into_bands,
    split_into_groups,
)
from treewright.engine.tree.editing import rebuilt_without

DERIVED = {
    "burden": "debt / income",
    "days": "closed - opened",
    "month": "MONTH(opened)",
    "stage": "CASE WHEN age < 30 THEN 'young' WHEN age < 55 THEN 'mid' WHEN age > 0 THEN 'old' END",
    "is big": "size = 'large' OR income > 70",
    "margin": "ROUND(balance / 10) - 30",
}
# Each condition comes with the same in pandas.
FILTERS = {
    "region <> 'west'": lambda rows: rows.region.notna() & (rows.region != "west"),
    "income > 25 OR income IS NULL": lambda rows: ~(rows.income <= 25),
}
LATEST = "opened >= DATE '2024-06-01'"


def raw_table(seed, classes, count=500):
    """Make a book of loans. With no classes, the target is a number."""
    rng = np.random.default_rng(seed)

    def with_blanks(values):
        return pd.Series(values).mask(rng.random(count) < 0.08)

    opened = pd.Timestamp("2023-01-01") + pd.to_timedelta(rng.integers(730, size=count), "D")
    grade = rng.integers(1, 13, count)
    rows = pd.DataFrame(
        {
            "id": [f"L{at:04}" for at in range(count)],
            "customer": [f"C{at}" for at in rng.integers(count // 3, size=count)],
            "opened": opened,
            "closed": with_blanks(opened + pd.to_timedelta(rng.integers(400, size=count), "D")),
            "income": with_blanks(rng.integers(10, size=count) * 10.5),
            "debt": rng.gamma(2, 10, count).round(2),
            "age": np.where(rng.random(count) < 0.1, 99, rng.integers(18, 80, count)),
            "grade": with_blanks([f"A{each}" for each in grade]),
            "size": rng.choice(["small", "medium", "large", "unknown"], count),
            "region": with_blanks(rng.choice(["north", "south", "east", "west", "O'Hare"], count)),
            "quarter": rng.choice(["2023Q3", "2023Q4", "2024Q1", "2024Q2"], count),
            "balance": with_blanks(rng.integers(1000, size=count).astype(float)),
            "w": rng.choice([0.5, 1, 1, 2, 3.25], count),
        }
    )
    risk = grade / 4 + rows.debt / 15 - rows.income.fillna(0) / 40 + (rows.region == "north")
    risk += (rows.age == 99) + (rows["size"] == "large") + rng.normal(0, 0.7, count)
    bounds = {2: [0, 0.7, 1], 3: [0, 0.45, 0.8, 1]}
    y = pd.qcut(risk, bounds[len(classes)], classes).astype(str) if classes else risk.round(3)
    y = y.mask(rng.random(count) < 0.02)
    # Both have many small categories. Those of the street say nothing, and those of the agent much.
    streets, agents = rng.integers(30, size=count), grade * 2 + rng.integers(2, size=count)
    return rows.assign(street=[f"S{at}" for at in streets], agent=[f"G{at}" for at in agents], y=y)


def random_money(rng, classes, derived):
    amounts = ["balance", "debt", *({"margin", "burden"} & set(derived))]
    amounts.sort()
    earned = {name: rng.choice([-20, 35.5, rng.choice(amounts)]) for name in classes or ["all"]}
    return {
        "measure": rng.sample(amounts, rng.randrange(3)),
        "profit": earned if rng.random() < 0.7 else None,
    }


def random_weighing(rng, classes):
    own = dict.fromkeys(classes, 1 / len(classes))
    return {
        "priors": rng.choice(["train", "train", "equal", "data", "mix", own]),
        "cost": rng.choice([[], [(classes[-1], classes[0], 3.0)]]),
    }


def random_settings(rng, classes):
    """Choose the keywords of a build."""
    derived = [name for name in DERIVED if rng.random() < 0.5]
    monotone = [("debt", "up"), ("income", "down")]
    monotone += [("burden", "up")] * ("burden" in derived)
    settings = {
        "target": "y",
        "ignore": ["id", "customer"],
        "derive": {name: DERIVED[name] for name in derived},
        "missing": rng.choice(["learn", "impute", "surrogate"]),
        "select": rng.choice(["auto", "auto", "1se", "best", 6, 12]),
        "seed": rng.randrange(100),
        **rng.choice([{}, {"sample": 0.3}, {"sample": 0.0}, {"cv": 3}, {"test_where": LATEST}]),
        **random_money(rng, classes, derived),
        **(random_weighing(rng, classes) if classes else {}),
    }
    optional = {
        "where": rng.choice(list(FILTERS)),
        "group": "customer",
        "use": ["street"],
        "weights": "w",
        "rows": 400,
        "ordered": ["grade"],
        "order": {"size": "small,medium,large,unknown"},
        "blank": {"age": [99], "grade": ["A12"]},
        "min_leaf": rng.choice(["2%", 5]),
        "min_parent": "6%",
        "max_depth": 5,
    }
    settings |= {name: value for name, value in optional.items() if rng.random() < 0.5}
    if len(classes) < 3 and rng.random() < 0.5:
        monotone += [("grade", "up")] * ("ordered" in settings)
        settings["monotone"] = rng.sample(monotone, 2)
    if classes and rng.random() < 0.3:
        settings["class_of_interest"] = classes[-1]
    return settings | {"optimise": rng.random() < 0.2, "lookahead": int(rng.random() < 0.15)}


def _banded(model, node, rng):
    variable, blanks = rng.choice(model.task.variables), rng.choice([None, None, "own"])
    keywords = {"blanks": blanks, "keep_branch": rng.random() < 0.5}
    if variable.has_order:
        cuts = NodeStudy(model, node).best_bands(variable.name, 3, monotone=rng.random() < 0.5)
        return split_into_bands(model, node, variable.name, cuts, **keywords)
    groups = [[each] for each in rng.sample(variable.categories, 2)]
    return split_into_groups(model, node, variable.name, groups, **keywords)


def assert_only_the_branch_changed(before, after, node):
    """Check that the node keeps its labels, and that the leaves elsewhere keep everything."""
    at = before.shown.index_of(node)
    old, new = before.label_of(at), after.label_of(at)
    assert (new.name, new.note) == (old.name, old.note) and (new.decision or not old.decision)
    for leaf in set(before.shown.leaves) - set(range(at, before.shown.end[at])):
        now = after.shown.index_of(before.shown.ids[leaf])
        assert after.shown.prediction[now] == before.shown.prediction[leaf]
        assert after.names[now] == before.names[leaf]
        assert after.decisions[now] == before.decisions[leaf]


def _edit(history, rng):
    """Make one edit, as the Tree window does."""
    model = history.current
    tree, classes = model.shown, model.task.classes
    nodes = tree.ids[~tree.continues].tolist()
    node = rng.choice(nodes[: rng.choice([3, len(nodes)])])
    texts = {"name": f"Segment <{node}>", "decision": rng.choice(["accept", "don't"]), "note": "?"}
    money = random_money(rng, classes, dict(model.settings.derive))
    at_a_node = {
        "bands": partial(_banded, rng=rng),
        "more bands": partial(_banded, rng=rng),
        "prune": prune_node,
        "optimise": optimise,
        "expand": partial(expand_node, levels=2),
        "copy": partial(copy_branch, source=rng.choice(nodes)),
    }
    of_the_whole = {
        "label": lambda: label_node(model, node, **texts),
        "decide": lambda: decide_by_profit(model, "offer", max_rows=rng.choice([None, "60%"])),
        "leave out": lambda: rebuilt_without(model, rng.choice(model.task.variables).name),
        "sequence": lambda: new_sequence(model),
        "select": lambda: model.select(rng.choice([3, 8, "full", "auto"])),
        "money": lambda: set_money(model, **money),
        "reweigh": lambda: reweigh(model, **random_weighing(rng, classes)) if classes else model,
    }
    name = rng.choice([*at_a_node, *of_the_whole])
    print(name, node)
    if name in at_a_node:
        history.edit(at_a_node[name], node)
        assert_only_the_branch_changed(model, history.current, node)
    else:
        history.push(of_the_whole[name]())


def random_edits(model, seed, count=7):
    """Give the history of some edits, and the models that it should lead back through."""
    rng, history, models = random.Random(seed), History(model), [model]
    for _ in range(count):
        try:
            if rng.random() < 0.1:
                history.undo()
                models.pop()
            else:
                _edit(history, rng)
                models.append(history.current)
        except ModelError as refusal:
            print("Refused:", refusal)
    return history, models
