from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from tests.engine.tree.brute_force import (
    Textbook,
    answers,
    random_problem,
    random_table,
    rows_by_node,
)
from tests.support import SAMPLES
from treewright.engine import (
    Categories,
    DataError,
    History,
    ModelError,
    NodeStudy,
    Split,
    Threshold,
    build_tree,
    expand_node,
    load_model,
    new_sequence,
    prune_node,
    read_table,
    split_node,
)
from treewright.engine.data.values.frames import as_table
from treewright.engine.evaluation.gains import gains
from treewright.engine.tree.completing.reasons import leaf_reason
from treewright.engine.tree.editing import rebuilt_without
from treewright.engine.tree.editing.saved_rows import attach, rerun


def random_edit(history, random):
    node = int(random.choice(history.current.shown.ids))
    blanks = [None, True, False][random.integers(3)]
    colours = history.current.task.variable("colour").categories
    cut = Split(Threshold("many", random.normal()), blanks)
    subset = Split(Categories("colour", tuple(random.choice(colours, 2))), blanks)
    edits = [
        lambda: history.edit(prune_node, node),
        lambda: history.edit(expand_node, node, [1, 2, None][random.integers(3)]),
        lambda: history.edit(split_node, node, cut),
        lambda: history.edit(split_node, node, subset),
        lambda: history.push(new_sequence(history.current)),
    ]
    try:
        edits[random.choice(5, p=[0.15, 0.25, 0.25, 0.25, 0.1])]()
    except ModelError:
        return False
    return True


def assert_counts_are_fresh(model, train, test, settings):
    tree = model.shown
    assert len(set(tree.ids)) == len(tree)
    for name, frame, tally in (("train", train, tree.train), ("test", test, tree.test)):
        if name == "train" and model.settings.missing == "impute":
            assert list(model.placement(name).size) == list(tally.rows)
            continue
        rows = rows_by_node(tree, frame)
        weights = frame.w if "weights" in settings else np.ones(len(frame))
        assert list(tally.weight) == approx([weights @ rows[node] for node in range(len(tree))])
        predicted = model.predict(frame)
        if model.task.is_regression:
            cost, hits = np.average((frame.y - predicted) ** 2, weights=weights), frame.y * weights
        else:
            book = Textbook(train, settings)
            losses = book.costs[*(np.searchsorted(book.classes, y) for y in (frame.y, predicted))]
            means = [np.average(losses, weights=weights * (frame.y == c)) for c in book.classes]
            cost, hits = model.task.priors @ means, (frame.y == "A") * weights
        assert model.profiles(name).cost() == approx(cost)
        table = gains(model.profiles(name), None if model.task.is_regression else "A")
        assert table.hits == approx([hits @ rows[tree.index_of(leaf)] for leaf in table.ids])


@pytest.mark.parametrize("seed", range(15))
def test_edits_keep_every_figure_right_and_can_be_undone(seed):
    train, settings = random_problem(seed)
    test = train.sample(frac=3, replace=True, random_state=seed).assign(few=lambda t: 3 - t.few)
    test = pd.concat([train, test], ignore_index=True)
    settings = {**settings, "sample": None, "missing": ["learn", "surrogate", "impute"][seed % 3]}
    history, random = History(build_tree(train, test=test, **settings)), np.random.default_rng(seed)
    states = [history.current.to_dict()]
    while len(states) < 9:
        if random_edit(history, random):
            assert_counts_are_fresh(history.current, train, test, settings)
            states.append(history.current.to_dict())
    for state in reversed(states[:-1]):
        assert history.undo().to_dict() == state
    assert not history.can_undo
    for state in states[1:]:
        assert history.redo().to_dict() == state


@pytest.mark.parametrize("missing", ["learn", "impute", "surrogate"])
@pytest.mark.parametrize("lookahead", [0, 1])
def test_expanding_level_by_level_grows_the_same_tree(missing, lookahead):
    model = build_tree(
        random_table(1, 3, rows=120), missing=missing, lookahead=lookahead, max_depth=4, sample=0.33
    )
    grown = prune_node(model.select("full"), 1)
    for _ in range(4):
        grown = expand_node(grown, 1, 1)
    assert list(grown.full.end) == list(model.full.end)
    for node in model.full.inner:
        split = model.full.split(node)
        assert grown.full.split(node) == replace(split, improvement=approx(split.improvement))
    assert grown.full.ids[1:].min() > model.full.ids.max()
    assert new_sequence(grown).sequence.test_cost == approx(model.sequence.test_cost)


@pytest.mark.parametrize("seed", range(10))
def test_the_splitting_centre_agrees_with_brute_force(seed):
    frame, settings = random_problem(seed)
    model, book = build_tree(frame, **settings), Textbook(frame, settings)
    node = int(model.shown.inner[len(model.shown.inner) // 4])
    study, rows = (
        NodeStudy(model, int(model.shown.ids[node])),
        rows_by_node(model.shown, frame)[node],
    )
    best = book.best_by_variable(rows)
    ranked = study.ranked()
    assert ranked[0].split.condition.variable == model.shown.split(node).condition.variable
    for goodness in ranked:
        split, name = goodness.split, goodness.variable.name
        assert (split is None) == (not list(book.partitions(rows, name)))
        if split:
            assert split.improvement == approx(best[name], abs=1e-10)
            assert study.preview(split).split(0).improvement == approx(best[name], abs=1e-10)

    curve, blank = study.curve("many"), rows & frame.many.isna().to_numpy()
    assert len(curve.cuts) == max(frame.many[rows].nunique() - 1, 0)
    for cut, score in zip(curve.cuts, curve.improvement, strict=True):
        left, right = (side & rows for side in answers(frame, Threshold("many", cut)))
        either = book.improvement(left | blank, right), book.improvement(left, right | blank)
        assert score == approx(max(either), abs=1e-10)
    figures = study.categories("shape")[0]
    assert list(figures.rows[:2]) == [sum(frame["shape"][rows] == name) for name in "pq"]


def test_every_fold_repeats_a_manual_split():
    random = np.random.default_rng(0)
    frame = pd.DataFrame({"noise": random.random(200), "x": random.random(200)})
    frame["y"] = frame.x > 0.5
    model = build_tree(frame, cv=5)
    manual = split_node(model, 1, Split(Threshold("noise", 0.5)))
    assert (model.test_cost < 0.01, manual.test_cost) == (True, None)
    assert new_sequence(manual).sequence.test_cost.min() > 0.175
    regrown = new_sequence(expand_node(manual, 1))
    assert (regrown.leaves, regrown.shown.split(0).is_manual) == (4, True)
    assert regrown.test_cost < 0.025


@pytest.mark.parametrize(
    ("condition", "words"),
    [
        (Threshold("many", 99), "one side without training rows"),
        (Threshold("many", float("nan")), "not a number"),
        (Threshold("many", "high"), "high is not a number"),
        (Threshold("colour", 1), "by its categories"),
        (Categories("colour", ("z",)), "no category z"),
        (Categories("colour", ()), "one side without training rows"),
        (Threshold("height", 1), "no variable named height"),
    ],
)
def test_a_bad_split_is_refused_with_the_reason(condition, words):
    model = build_tree(random_table(1, 2, rows=60).dropna())
    with pytest.raises(ModelError, match=words):
        split_node(model, 1, Split(condition))


def test_a_leaf_says_why_it_is_one():
    frame = pd.DataFrame({"x": [1] * 12 + [2] * 12, "y": ["a"] * 18 + ["b"] * 6})
    model = build_tree(frame, sample=0)
    assert [str(leaf_reason(model, node))[:10] for node in range(3)] == [
        "None",
        "It is pure",
        "No split i",
    ]
    assert "pruned" in str(leaf_reason(model.select(1), 0))
    assert "edited" in str(leaf_reason(prune_node(model, 1), 0))
    assert "greatest depth" in str(leaf_reason(build_tree(frame, max_depth=0), 0))
    with pytest.raises(ModelError, match=r"Node 2 cannot grow\. It is pure"):
        expand_node(model, 2)


def test_stored_trees_can_be_switched_to():
    history = History(build_tree(random_table(1, 2, rows=80), sample=0))
    leaves = history.current.leaves
    history.store("grown")
    history.edit(prune_node, 1)
    assert (history.switch("grown").leaves, history.undo().leaves) == (leaves, 1)


@pytest.mark.parametrize("classes", [0, 3])
def test_other_rows_run_through_the_same_splits(classes):
    old, new = random_table(1, classes, rows=90), random_table(2, classes, rows=20)
    model = build_tree(old, sample=0, min_parent=4)
    assert attach(model, as_table(old)).placement("train").size.tolist() == list(
        model.full.train.rows
    )
    with pytest.raises(DataError, match="not the rows"):
        attach(model, as_table(new))
    moved = rerun(model, as_table(new))
    rows = rows_by_node(model.shown, new)
    assert list(moved.shown.train.rows) == [rows[node].sum() for node in range(len(model.shown))]
    assert 0 in moved.shown.train.rows
    assert list(moved.predict_node(old)) == list(model.predict_node(old))
    assert moved.predict(old).notna().all()
    assert new_sequence(moved).sequence.leaves[-1] == 1


@pytest.mark.parametrize("missing", ["learn", "surrogate"])
def test_blanks_of_a_pure_node_are_counted_where_they_go(missing):
    frame = pd.DataFrame({"x": [1, 2, 3, 4, None, None, 1], "z": [0] * 6 + [1], "y": [*"aaaaaab"]})
    model = build_tree(frame, sample=0, min_parent=2, missing=missing)
    model = split_node(model, 2, Split(Threshold("x", 3.5)))
    assert model.shown.train.rows.tolist() == [7, 6, 5, 1, 1]
    assert model.predict_node(frame).value_counts().tolist() == [5, 1, 1]


def test_a_tree_pruned_by_hand_is_cross_validated_at_its_own_size():
    model = build_tree(read_table(SAMPLES / "cars.txt"), cv=10).select(6)
    tree = model.shown
    twig = next(node for node in tree.inner if tree.end[node] == node + 3)
    edited = new_sequence(prune_node(model, int(tree.ids[twig]))).select("full")
    assert edited.leaves == 5
    assert model.test_cost < edited.test_cost < model.select(4).test_cost
    assert len(edited.profiles("test").observed) <= 5 * 10


def test_a_small_tree_on_other_rows_is_cross_validated_at_its_own_size():
    cars = read_table(SAMPLES / "cars.txt")
    model = build_tree(cars, cv=10).select(2)
    moved = new_sequence(rerun(model, as_table(cars[:-1])))
    assert moved.test_cost == approx(model.test_cost, rel=0.1)


@pytest.mark.parametrize("classes", [0, 2, 3])
@pytest.mark.parametrize("testing", [{"cv": 3}, {"sample": 0.3}, {"sample": 0}])
def test_a_new_sequence_keeps_hand_splits_and_is_otherwise_optimal(classes, testing, tmp_path):
    model = build_tree(random_table(3, classes, rows=300), select="full", **testing)
    child = int(model.shown.ids[1 if model.shown.train.rows[1] > 60 else model.shown.right[0]])
    cut = float(np.median(NodeStudy(model, child).curve("many").cuts))
    edited = expand_node(split_node(model, child, Split(Threshold("many", cut))), child)
    renewed = new_sequence(edited)
    renewed.save(tmp_path / "model.xml")
    sequence = load_model(tmp_path / "model.xml").sequence
    assert sequence.leaves[-1] == renewed.select(1).leaves == 3
    assert renewed.shown.is_manual.sum() == 1
    for step, alpha in enumerate(sequence.alpha):
        tree = renewed.at_step(step).shown
        assert (tree.is_manual.sum(), len(tree.leaves)) == (1, sequence.leaves[step])
        penalised = sequence.train_cost + alpha * sequence.leaves
        assert penalised[step] == approx(penalised.min())
        assert sequence.train_cost[step] == approx(renewed.at_step(step).train_cost)


def test_a_hand_split_that_gains_nothing_stays():
    frame = pd.DataFrame({"x": [1, 1, 2, 2] * 5, "y": [*"abab"] * 5})
    renewed = new_sequence(split_node(build_tree(frame, cv=2), 1, Split(Threshold("x", 1.5))))
    assert (renewed.leaves, list(renewed.sequence.leaves)) == (2, [2])


@pytest.mark.parametrize("testing", [{"cv": 3}, {"sample": 0.3}])
def test_building_again_without_a_variable_is_building_with_it_ignored(testing):
    frame = random_table(2, 2, rows=300)
    model = prune_node(build_tree(frame, use=["*"], select="full", **testing), 1)
    rebuilt = rebuilt_without(model, "many")
    for expected in (
        build_tree(frame, ignore=["many"], select="full", **testing),
        build_tree(frame, rebuilt.settings),
    ):
        assert rebuilt.to_dict()["nodes"] == expected.to_dict()["nodes"]
        assert rebuilt.to_dict()["pruning"] == expected.to_dict()["pruning"]
    assert not rebuilt.is_edited
    with pytest.raises(ModelError, match="only variable"):
        rebuilt_without(build_tree(frame[["many", "y"]]), "many")


def test_building_again_without_a_variable_keeps_the_weights():
    frame = random_table(2, 2, rows=300).assign(w=lambda rows: 1 + rows.index % 4)
    settings = {"target": "y", "weights": "w", "cv": 3}
    rebuilt = rebuilt_without(build_tree(frame, **settings), "many")
    expected = build_tree(frame, ignore=["many"], **settings)
    assert rebuilt.weights == expected.weights and rebuilt.weights.name == "w"
    assert rebuilt.to_dict()["nodes"] == expected.to_dict()["nodes"]
