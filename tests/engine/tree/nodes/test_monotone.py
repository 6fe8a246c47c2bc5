from contextlib import suppress

import numpy as np
import pandas as pd
import pytest

from tests.engine.tree.sweeping import broken_variables, wavy_table
from treewright.engine import (
    ModelError,
    NodeStudy,
    Split,
    Threshold,
    build_tree,
    expand_node,
    new_sequence,
    prune_node,
    split_into_bands,
    split_node,
)

WAYS = {"a": "up", "b": "down"}


@pytest.mark.parametrize("seed", range(12))
def test_a_tree_is_marked_just_when_a_sweep_finds_it_broken_and_growing_breaks_nothing(seed):
    random, frame = np.random.default_rng(seed), wavy_table(seed, is_regression=seed % 2)
    frame["c"] = frame.c.round()
    model = build_tree(frame, monotone=WAYS, weights="w", sample=0, max_depth=4, select=3)
    for _ in range(8):
        tree, name = model.shown, str(random.choice(list("abc")))
        node_id = random.choice(tree.ids[~tree.continues & (tree.split_depth < 3)])
        cuts = random.choice(11, random.integers(1, 3))
        options = {"blanks": random.choice([None, "own"]), "keep_branch": random.random() < 0.5}
        with suppress(ModelError):
            edited = split_into_bands(model, node_id, name, cuts, **options)
            broken = broken_variables(edited, frame)
            assert bool(edited.breaches) == bool(broken) and {*edited.breaches.values()} <= broken
            assert bool(broken) == any("not monotone" in str(n) for n in edited.notices)
            if not broken:
                model = edited
                assert not broken_variables(expand_node(model, 1), frame)


@pytest.mark.parametrize("missing", ["learn", "impute", "surrogate"])
def test_below_monotone_bands_every_step_and_every_proposed_split_is_monotone(missing):
    frame = wavy_table(4, rows=800)
    model = prune_node(build_tree(frame, monotone=WAYS, cv=3, missing=missing), 1)
    model = split_into_bands(model, 1, "a", NodeStudy(model, 1).best_bands("a", 3), blanks="own")
    second = model.shown.ids[model.shown.children(0)[1]]
    for each in NodeStudy(model, second).ranked() if missing == "learn" else ():
        assert not (each.split and split_node(model, second, each.split).breaches)
    model = new_sequence(expand_node(model, 1))
    assert len(model.full.leaves) > 12
    for step in (None, *range(len(model.sequence))):
        assert not broken_variables(model.at_step(step), frame)


def test_the_mark_is_on_the_split_that_did_it():
    means = {(0, 0, 0): 1, (0, 1, 0): 4, (1, 0, 0): 2, (1, 1, 0): 9}
    means |= {(0, 0, 1): 1, (0, 1, 1): 4, (1, 0, 1): 2, (1, 1, 1): 3}
    frame = pd.DataFrame([(*key, y + 0.5) for key, y in means.items()], columns=list("abcy"))
    model = build_tree(frame, monotone={"a": "up"}, sample=0, max_depth=0)
    model = split_node(model, 1, Split(Threshold("a", 0)))
    # On its own, the first split on b puts a leaf of 4.5 below one of 4.5, and breaks nothing.
    for node_id in (2, 3):
        model = split_node(model, node_id, Split(Threshold("b", 0)))
    assert not model.breaches
    model = split_node(model, 7, Split(Threshold("c", 0)))
    assert model.breaches == {model.shown.index_of(7): "a"}
