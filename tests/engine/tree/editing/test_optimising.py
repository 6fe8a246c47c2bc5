"""Optimising as an edit, and editing what was optimised."""

import numpy as np
import pytest

from tests.engine.tree.sweeping import broken_variables, wavy_table
from treewright.engine import (
    Cancelled,
    History,
    Progress,
    SettingsError,
    build_tree,
    expand_node,
    label_node,
    load_model,
    new_sequence,
    optimise,
    prune_node,
)
from treewright.engine.data.values.frames import as_table
from treewright.engine.tree.editing import split_into_bands
from treewright.engine.tree.editing.saved_rows import attach, rerun

FRAME = wavy_table(7, is_regression=True, rows=600)


@pytest.mark.parametrize("settings", [{"sample": 0.3}, {"cv": 2, "missing": "surrogate"}])
def test_bands_made_by_hand_stay(settings):
    model = build_tree(FRAME, monotone={"a": "up"}, **settings)
    model = expand_node(split_into_bands(model, 1, "a", [2, 7], blanks="own"), 1, 2)
    band, leaf = model.shown.ids[[1, model.shown.leaves[0]]].tolist()
    better = optimise(label_node(label_node(model, band, name="low"), leaf, name="gone"))
    assert [label.name for label in better.labels.values()] == ["low"]
    assert str(better.notices[-1]).endswith("are gone: gone.")
    old, new = model.shown, better.shown
    assert [new.split(at) for at in new.chain(0)] == [old.split(at) for at in old.chain(0)]
    assert new.ids[new.children(0)].tolist() == old.ids[old.children(0)].tolist()
    assert len(new.children(0)) < better.leaves <= model.leaves
    assert better.is_tested and better.is_edited and not broken_variables(better, FRAME)
    assert optimise(model, leaves=1).leaves == len(old.children(0))


def test_a_branch_changes_alone():
    model = build_tree(FRAME, sample=0.3, select=12, monotone={"a": "up"}, max_depth=5)
    top = max(model.shown.children(0), key=lambda at: model.shown.end[at] - at)
    better = optimise(model, int(model.shown.ids[top]))
    is_inside = model.predict_node(FRAME).isin(model.shown.branch(top).ids)
    changed = better.predict(FRAME) != model.predict(FRAME)
    assert changed[is_inside].all() and not changed[~is_inside].any()
    assert better.leaves <= model.leaves and better.shown.depth.max() <= 5
    assert len(set(better.shown.ids)) == len(better.shown) and not broken_variables(better, FRAME)
    held = FRAME.iloc[model.dataset("test").table_rows]
    assert better.test_cost == pytest.approx(((better.predict(held) - held.y) ** 2).mean())


@pytest.mark.parametrize("is_whole", [True, False])
def test_new_nodes_take_low_ids_but_not_the_labels_that_had_them(is_whole):
    model = build_tree(FRAME, sample=0.3, select=12)
    tree = model.shown
    top = 0 if is_whole else max(tree.children(0), key=lambda at: tree.end[at] - at)
    for each in tree.ids.tolist():
        model = label_node(model, each, note=f"was {each}")
    better = optimise(model, int(tree.ids[top]))
    stay = {*tree.ids.tolist()} - {*tree.branch(top).ids[1:].tolist()}
    assert {each: label.note for each, label in better.labels.items()} == {
        each: f"was {each}" for each in stay
    }
    new = {*better.full.ids.tolist()} - stay
    assert len(new) + len(stay) == len(better.full) >= max(new)
    assert "are gone" in str(better.notices[-1])
    grown = expand_node(better, 1, 1).full
    assert len(set(grown.ids)) == len(grown)


def test_edits_keep_the_values_of_the_nodes_that_stay():
    model = build_tree(FRAME, cv=2, select=6, optimise=True)
    tree = model.shown
    values = dict(zip(tree.ids, tree.prediction, strict=True))
    for edited in (expand_node(model, 1, 1), prune_node(model, int(tree.ids[tree.inner[-1]]))):
        shown = edited.shown
        expected = [values.get(*pair) for pair in zip(shown.ids, shown.train.mean, strict=True)]
        assert np.allclose(shown.prediction, expected, 1e-12) and edited.optimisation is None
        assert edited.train_cost == pytest.approx(((edited.predict(FRAME) - FRAME.y) ** 2).mean())
    assert new_sequence(edited).is_tested
    other = rerun(model, as_table(FRAME[:300])).shown
    assert np.array_equal(other.prediction, other.train.mean)


@pytest.mark.parametrize("frame", [FRAME, wavy_table(7)])
def test_the_saved_file_has_it_all(frame, tmp_path):
    model = build_tree(frame, sample=0.3, select=6, optimise=True)
    model.save(tmp_path / "model.xml")
    loaded = attach(load_model(tmp_path / "model.xml"), as_table(frame))
    assert loaded.to_dict() == model.to_dict() | {"notices": []} and loaded.settings.optimise
    assert loaded.predict(frame).equals(model.predict(frame))


def test_it_tells_its_progress_and_can_be_cancelled():
    model, stages = build_tree(FRAME, sample=0.3, select=8), []

    def listen(stage, _share):
        stages.append(str(stage))
        if stages[-1] == "Trying other splits":
            progress.cancel()

    progress = Progress(listen)
    with pytest.raises(Cancelled):
        optimise(model, progress=progress)
    assert [*dict.fromkeys(stages)][-4:] == [
        "Training the teacher",
        "Making up rows",
        "Refitting the splits",
        "Trying other splits",
    ]
    with pytest.raises(SettingsError, match="leaves"):
        optimise(model, leaves=0)


def test_undo_passes_back_through_an_optimised_branch():
    history = History(build_tree(FRAME, sample=0.3, select=8))
    top = int(history.current.shown.ids[1])
    models = [history.edit(expand_node, top, 1), history.edit(optimise, top)]
    models += [history.edit(prune_node, top), history.edit(optimise, 1)]
    assert [bool(model.optimisation) for model in models] == [False, True, False, True]
    for model in reversed(models[:-1]):
        assert history.undo().to_dict() == model.to_dict()


def test_a_tree_whose_smoothed_branch_is_replaced_is_no_longer_called_optimised():
    model = build_tree(FRAME, sample=0.3, select=8)
    top = int(model.shown.ids[1])
    tree = optimise(model, top).shown
    assert tree.is_smoothed.any()
    assert tree.grafted(1, model.shown.branch(1)).smoothed is None
