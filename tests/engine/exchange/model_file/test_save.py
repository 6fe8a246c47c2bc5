"""A model file comes back whole, and gives nothing away."""

import dataclasses
import os
import re
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from lxml import etree

from tests.engine.exchange.random_trees import SEEDS, case, table
from tests.support import SAMPLES, run, run_json
from treewright.engine import (
    DataError,
    ModelError,
    Progress,
    build_tree,
    expand_node,
    load_model,
    new_sequence,
    prune_node,
    read_table,
)
from treewright.engine.data.read import tables
from treewright.engine.data.values.frames import as_table
from treewright.engine.exchange.model_file import extensions, save
from treewright.engine.exchange.model_file.load import load_settings
from treewright.engine.exchange.model_file.save import save_model
from treewright.engine.exchange.reopening import read_candidate, saved_files, with_data
from treewright.engine.messages import Cancelled
from treewright.engine.tree.editing.saved_rows import attach


def assert_same(one, other, where="model"):
    """Field by field, so that a field which is added but not saved fails here."""
    if dataclasses.is_dataclass(one):
        for field in dataclasses.fields(one):
            if field.name == "saved_distributions":
                found = [each.distributions(each.full) for each in (one, other)]
                assert list(found[0]) == list(found[1])
                for name, distribution in found[0].items():
                    assert_same(distribution, found[1][name], f"{where}.{name}")
            elif field.name == "saved_scored":
                assert_same(one.scored_in(one.full), other.scored_in(other.full), where)
            elif field.name not in ("data", "notices", "_placements"):
                name = field.name
                assert_same(getattr(one, name), getattr(other, name), f"{where}.{name}")
    elif hasattr(one, "compacted"):
        for part, same in zip(one.compacted(), other.compacted(), strict=True):
            assert_same(part, same, where)
    elif isinstance(one, np.ndarray):
        assert (one.dtype, one.shape) == (other.dtype, other.shape), where
        for name in one.dtype.names or [...]:
            np.testing.assert_array_equal(one[name], other[name], where)
    else:
        assert one == other, where


def as_saved(model):
    used = {model.task.variables[at].name for at in model.full.conditions.records["variable"]}
    variables = tuple(
        each if each.name in used else dataclasses.replace(each, categories=(), spellings={})
        for each in model.task.variables
    )
    task = dataclasses.replace(model.task, variables=variables)
    return dataclasses.replace(model, full=dataclasses.replace(model.full, task=task))


@pytest.mark.parametrize("seed", SEEDS)
def test_every_field_comes_back_exactly(seed, tmp_path):
    model = case(seed)[0]
    for each in (model, new_sequence(model).select("1se")):
        each.save(tmp_path / "one.xml")
        loaded = load_model(tmp_path / "one.xml")
        assert_same(as_saved(each), loaded)
        loaded.save(tmp_path / "two.xml")
        assert (tmp_path / "one.xml").read_bytes() == (tmp_path / "two.xml").read_bytes()


def test_a_section_too_long_for_one_element(tmp_path, monkeypatch):
    monkeypatch.setattr(extensions, "_PIECE", 37)
    case(0)[0].save(tmp_path / "model.xml")
    assert_same(as_saved(case(0)[0]), load_model(tmp_path / "model.xml"))


@pytest.fixture
def project(tmp_path):
    """A folder with a model, and below it the training and test files."""
    folder = tmp_path / "project"
    (folder / "data").mkdir(parents=True)
    heading, *lines = (SAMPLES / "penguins.csv").read_text().splitlines(keepends=True)
    train, test = folder / "data/train.csv", folder / "data/test.csv"
    train.write_text("".join([heading, *lines[::2]]))
    test.write_text("".join([heading, *lines[1::2]]))
    run("build", train, "--test", test, "--missing", "impute", "-o", folder / "model.xml")
    return folder


def test_a_moved_folder_reopens_ready_for_edits(project):
    moved = shutil.move(project, project.with_name("elsewhere"))
    model = with_data(load_model(moved / "model.xml"))
    built = build_tree(read_table(moved / "data/train.csv"), load_settings(moved / "model.xml"))
    assert built.to_dict()["nodes"] == model.to_dict()["nodes"]
    edited, again = (new_sequence(expand_node(prune_node(m, 1), 1)) for m in (model, built))
    assert edited.to_dict()["pruning"] == again.to_dict()["pruning"]
    assert run_json("build", moved / "data/train.csv", "--from", moved / "model.xml")["test_rows"]


def test_data_that_has_gone_or_changed(project):
    model, train = load_model(project / "model.xml"), project / "data/train.csv"
    rows = model.to_dict()["train_rows"]
    # Now with semicolons, which the saved way of reading does not suit.
    train.write_text("".join(train.read_text().splitlines(keepends=True)[:-10]).replace(",", ";"))
    with pytest.raises(DataError, match=r"train\.csv differs"):
        with_data(model)
    rerun = read_candidate(model, saved_files(model), Progress()).rerun(Progress())
    assert rerun.to_dict()["train_rows"] == rows - 10
    assert rerun.shown.split(0).condition == model.shown.split(0).condition
    train.unlink()
    with pytest.raises(DataError, match=r"no longer at .*train\.csv"):
        with_data(model)
    assert run_json("show", project / "model.xml")["train_rows"] == rows


def test_a_sample_that_is_drawn_anew_is_pointed_out(project):
    run("build", project / "data/train.csv", "--sample", 0.33, "-o", project / "sampled.xml")
    files = {"train": project / "data/test.csv"}
    candidate = read_candidate(load_model(project / "sampled.xml"), files, Progress())
    assert "drawn anew" in str(candidate.rerun(Progress()).notices[-1])


def test_the_file_names_no_absolute_path_and_no_cell(tmp_path):
    lines = [f"patient{n:03}x,{n * 7 % 50},{'AB'[n * 7 % 50 > 20]}" for n in range(99)]
    data = tmp_path / "data.csv"
    data.write_text("\n".join(["name,x,y", *lines, "someone,12secret,A"]))
    assert "12secret" in run("build", data, "--test", data, "-o", tmp_path / "m.xml").stderr
    text = (tmp_path / "m.xml").read_text()
    assert not re.search(f"patient|someone|secret|{re.escape(str(tmp_path))}", text)
    assert '"path":"data.csv"' in text


def test_a_failed_or_cancelled_save_leaves_the_old_file(project, monkeypatch):
    path = project / "model.xml"
    before, model = path.read_bytes(), load_model(path)
    unsavable = build_tree(pd.DataFrame({"x": ["a\x1bb", "c"] * 9, "y": ["A", "B"] * 9}), sample=0)
    with pytest.raises(ModelError, match=r"control character in 'a\\x1bb'"):
        unsavable.save(path)
    progress = Progress()
    progress.cancel()
    with pytest.raises(Cancelled):
        save_model(model, path, progress)
    with pytest.raises(DataError, match="is an input"):
        model.save(project / "data/test.csv")

    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(DataError, match="No space left"):
        model.select(1).save(path)
    assert path.read_bytes() == before
    assert sorted(file.name for file in project.iterdir()) == ["data", "model.xml"]


def test_control_characters_that_the_selected_tree_does_not_use_are_kept(tmp_path):
    frame = pd.DataFrame({"x": [0, 1, 2] * 6, "z": ["a\x1b\uffff\x85", "c"] * 9})
    frame["y"] = np.where(frame["x"] == 0, "A", np.where(frame["z"] == "c", "B", "C"))
    model = build_tree(frame, sample=0, min_parent=2, select=1)
    model.save(tmp_path / "model.xml")
    assert load_model(tmp_path / "model.xml").task.variables == model.task.variables


def test_the_categories_of_a_predictor_that_no_split_uses_stay_in_the_data(tmp_path):
    lines = (f"{n % 60},person{n % 100}@example.org,{'AB'[n % 60 > 30]}\n" for n in range(600))
    (data := tmp_path / "data.csv").write_text("age,mail,y\n" + "".join(lines))
    model = build_tree(read_table(data), sample=0.3, use="mail")
    assert len(model.task.variables[1].categories) > 90
    model.save("m.xml")
    assert "example" not in Path("m.xml").read_text()
    reopened = with_data(load_model("m.xml"))
    assert reopened.task.variables == model.task.variables
    assert_same(model.data, reopened.data)


@pytest.mark.parametrize("limit", [1000, 12_000, None])
def test_a_file_that_could_not_be_opened_is_not_made(limit, monkeypatch):
    model = case(0)[0]
    model.save("whole.xml")
    monkeypatch.setattr(save, "SIZE_LIMIT", limit or Path("whole.xml").stat().st_size - 1)
    monkeypatch.setattr(save, "model_lines", None if limit == 1000 else save.model_lines)
    with pytest.raises(ModelError, match="would be larger than"):
        model.save("m.xml")
    assert not Path("m.xml").exists()


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('name="format" value="2"', 'name="format" value="3"'),
        ('"seed":', '"shrinkage": 1, "seed":'),
        ('"missing": "impute"', '"missing": "fractional"'),
        ('"keep_rows":', '"comment":"#","keep_rows":'),
        ('"notation":{', '"notation":{"script":"arabic",'),
    ],
)
def test_what_a_later_release_wrote_advises_an_upgrade(old, new, project):
    path = project / "model.xml"
    path.write_text(path.read_text().replace(old, new))
    with pytest.raises(ModelError, match="upgrade it"):
        load_model(path)


def test_reopening_sets_aside_the_recorded_lines_and_judges_none(tmp_path, monkeypatch):
    rows = "".join(f"shop {n % 3},{n},{n * n}\n" for n in range(1, 31))
    (data := tmp_path / "data.csv").write_text(f"shop,x,y\n,kg,EUR\n{rows}Total,465,9455\n")
    run("build", data, "--sample", 0, "-o", "m.xml")
    model = load_model("m.xml")
    assert model.origin.set_aside == ((2, 2), (33, 33))
    monkeypatch.setattr(tables, "find_totals", None)
    assert len(with_data(model).data.train) == 30


def test_reformatting_is_no_change_but_an_edited_cut_is(tmp_path):
    frame, path = pd.DataFrame({"x": [1, 3] * 9, "y": ["A", "B"] * 9}), tmp_path / "model.xml"
    build_tree(frame, sample=0).save(path)
    document = etree.parse(path, etree.XMLParser(remove_blank_text=True))
    path.write_bytes(etree.tostring(document, pretty_print=True).replace(b"\n", b"\r\n"))
    assert load_model(path).to_dict()["leaves"] == 2
    path.write_bytes(path.read_bytes().replace(b'value="2.0"', b'value="5"'))
    edited = load_model(path)
    assert "was changed after" in str(edited.notices[0])
    assert set(edited.predict(frame)) == {"A"}


@pytest.mark.parametrize("seed", SEEDS)
def test_any_tree_takes_its_own_rows_back(seed):
    model, _ = case(seed)
    model.save("model.xml")
    again = attach(load_model("model.xml"), as_table(table(seed)))
    assert_same(model, again)
    assert_same(model.data, again.data)
