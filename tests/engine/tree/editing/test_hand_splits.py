import numpy as np
import pytest
from pytest import approx

from tests.engine.tree.brute_force import Textbook, rows_by_node
from tests.engine.tree.sweeping import wavy_table
from treewright.engine import (
    History,
    ModelError,
    SettingsError,
    Split,
    Threshold,
    build_tree,
    copy_branch,
    expand_node,
    new_sequence,
    prune_node,
    reweigh,
    split_into_bands,
    split_node,
)

FRAME = wavy_table(0).drop(columns="w")


def assert_counts_its_rows(tree):
    rows = rows_by_node(tree, FRAME)
    assert tree.train.rows.tolist() == [rows[node].sum() for node in range(len(tree))]
    assert tree.train.rows.all() and len(set(tree.ids)) == len(tree)


def conditions(tree, node):
    return [tree.split(at).condition for at in tree.inner if node <= at < tree.end[node]]


@pytest.mark.parametrize("missing", ["learn", "surrogate"])
def test_a_changed_split_keeps_the_branches_below_it(missing):
    model = build_tree(FRAME, sample=0, max_depth=3, min_leaf=25, missing=missing)
    old = model.shown.split(0).condition
    history, moved = History(model), Threshold(old.variable, old.cut + 1)
    tree = history.edit(split_node, 1, Split(moved), keep_branch=True).shown
    assert conditions(tree, 0) == [moved, *conditions(model.shown, 0)[1:]]
    assert tree.ids.tolist() == model.shown.ids.tolist()
    assert tree.is_manual.sum() == 1
    assert_counts_its_rows(tree)
    assert history.undo().to_dict() == model.to_dict()


def test_a_new_band_takes_the_branch_that_its_rows_were_in():
    model = split_into_bands(prune_node(build_tree(FRAME, sample=0), 1), 1, "a", [3, 7])
    for child, name in zip(model.shown.ids[model.shown.leaves], "bcc", strict=True):
        model = split_node(model, child, Split(Threshold(name, 6)))
    tree = split_into_bands(model, 1, "a", [1, 3, 7], keep_branch=True).shown
    assert [tree.split(child).condition.variable for child in tree.children(0)] == list("bbcc")
    assert_counts_its_rows(tree)


@pytest.mark.parametrize(("cut", "side", "bands"), [(4, 0, [1, 3]), (4, 1, [6, 9]), (9, 1, [])])
def test_a_copy_leaves_out_the_bands_that_no_row_reaches(cut, side, bands):
    frame = FRAME.dropna()
    root = prune_node(build_tree(frame, sample=0), 1)
    source = split_into_bands(root, 1, "a", [1, 3, 6, 9]).shown
    model = split_into_bands(root, 1, "a", [cut])
    node_id = model.shown.ids[1 + side]
    if not bands:
        with pytest.raises(ModelError, match="No split of that branch"):
            copy_branch(model, node_id, source=source)
        return
    tree = copy_branch(model, node_id, source=source).shown
    assert [each.cut for each in conditions(tree, 1 + side)] == bands
    assert (len(tree.children(0)), len(tree.children(1 + side))) == (2, 3)


@pytest.mark.parametrize("missing", ["learn", "surrogate"])
def test_a_copied_branch_is_counted_on_its_new_rows_and_stays_in_every_step(missing):
    model = build_tree(FRAME, cv=3, select="full", max_depth=5, missing=missing)
    tree, right = model.shown, model.shown.right[0]
    copied = copy_branch(model, tree.ids[right], source=tree.ids[1])
    own = conditions(copied.shown, right)
    assert len(own) > 2 and all(each in conditions(tree, 1) for each in own)
    assert_counts_its_rows(copied.shown)
    assert new_sequence(copied).sequence.leaves[-1] == len(own) + 2


def test_a_leaf_below_the_minimum_is_allowed_and_named():
    model = build_tree(FRAME.dropna(), sample=0, min_leaf="15%")
    (notice,) = split_into_bands(model, 1, "a", [0, 5]).notices
    assert str(notice).endswith(f"{model.least_leaf} rows: {(FRAME.dropna().a == 0).sum()}.")
    assert not split_into_bands(model, 1, "a", [5]).notices


def test_other_priors_and_costs_keep_the_splits_and_change_the_classes():
    model = build_tree(FRAME, test=wavy_table(1), select=8)
    settings = {"priors": "equal", "cost": {("yes", "no"): 6.0}}
    changed, book = reweigh(model, **settings), Textbook(FRAME, {"criterion": "gini", **settings})
    tree, rows = changed.shown, rows_by_node(changed.shown, FRAME)
    assert conditions(tree, 0) == conditions(model.shown, 0)
    assert np.array_equal(tree.test.counts, model.shown.test.counts)
    assert tree.prediction.sum() > model.shown.prediction.sum()
    assert changed.train_cost == approx(sum(book.risk(rows[leaf]) for leaf in tree.leaves))
    assert tree.split(0).improvement == approx(book.improvement(rows[1], rows[tree.right[0]]))
    assert expand_node(changed, 1, 1).task is changed.task
    with pytest.raises(SettingsError, match="takes a new tree"):
        reweigh(model, min_leaf=5)
