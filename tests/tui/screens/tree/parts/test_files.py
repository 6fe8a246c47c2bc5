"""Saving and exporting a tree."""

import shutil
import sqlite3
from pathlib import Path
from runpy import run_path

import pandas as pd

from tests.support import SAMPLES
from tests.tui.harness import running
from tests.tui.models import exact
from tests.tui.screens.tree.support import nodes
from treewright.engine.exchange.model_file.load import load_model


def test_closing_asks_until_the_edits_are_saved(penguins):
    with running("tree", model=penguins) as user:
        window = user.window
        user.press("down", "p", "ctrl+w")
        assert "is not saved" in user.text
        user.press("enter", "ctrl+s", "enter")
        assert (
            nodes(load_model("penguins.xml")) == nodes(window.state.model) and not window.unsaved()
        )
        user.press("s", "S", "enter")
        assert window.unsaved()
        user.press("ctrl+s", "up", "p", "S", "enter", "ctrl+s")
        assert load_model("penguins.xml").leaves == 1
        assert window.unsaved(), "the file no longer holds the first stored tree"
        user.press("C", "down", "x", "up", "enter", "ctrl+w")
        assert user.window is not window


def test_the_data_is_never_saved_over(penguins):
    before = Path("penguins.csv").read_bytes()
    with running("tree", model=penguins, path=Path("penguins.csv")) as user:
        user.press("ctrl+s")
        assert "is an input" in user.text
    assert Path("penguins.csv").read_bytes() == before


def test_rules_paths_sql_and_dot(penguins):
    with running("tree", model=penguins) as user:
        for label in ("save the rules", "save the paths", "graphviz"):
            user.do(label)
            user.press("enter")
        user.do("save as sql")
        user.type("sqlite")
        user.press("enter")
        user.type("birds")
        user.press("enter", "enter")
    assert Path("penguins-rules.txt").read_text().count("THEN") == penguins.leaves
    assert Path("penguins-paths.txt").read_text().startswith("# Paths")
    assert Path("penguins.dot").read_text().count("->") == len(penguins.shown) - 1
    frame, database = pd.read_csv("penguins.csv"), sqlite3.connect(":memory:")
    frame.to_sql("birds", database)
    scored = pd.read_sql(Path("penguins.sql").read_text(), database)
    database.close()
    assert scored.prediction.tolist() == penguins.predict(frame).tolist()


def test_the_tree_alone_as_pmml_and_as_python(penguins):
    with running("tree", model=penguins) as user:
        for label in ("tree alone", "plain pmml", "save as python"):
            user.do(label)
            user.press("enter")
    frame = pd.read_csv("penguins.csv")
    expected = penguins.predict(frame).tolist()
    for path in Path("penguins.pmml"), Path("penguins-plain.pmml"):
        assert load_model(path).predict(frame).tolist() == expected
        assert "penguins.csv" not in path.read_text()
    predict = run_path("penguins.py")["predict"]
    assert [predict(row)["prediction"] for row in frame.to_dict("records")] == expected


def test_file_dialogs_start_in_the_folder_of_the_data(tmp_path):
    (folder := tmp_path / "elsewhere").mkdir()
    data = Path(shutil.copy(SAMPLES / "penguins.csv", folder))
    with running(data) as user:
        user.press("b", "ctrl+s", "enter", "2", "Y", "enter")
        assert {path.name for path in folder.iterdir()} == {data.name, "penguins.xml", "gains.csv"}
        for keys in (["ctrl+o"], ["ctrl+n"]):
            user.press(*keys)
            assert user.app.screen.folder == folder
            user.press("escape")
        user.do("predict")
        user.press("r")
        assert user.app.screen.folder == folder


def test_nothing_is_saved_among_the_samples_unasked():
    with running(SAMPLES / "penguins.csv") as user:
        user.press("b", "ctrl+s")
        assert user.app.screen.folder == Path.cwd()


def test_saving_says_where_unforeseen_blanks_will_go():
    with running("tree", model=exact({"x": range(4), "y": [*"aabb"]})) as user:
        user.press("ctrl+s", "enter")
        assert "Saved" in user.notice and "never saw a blank in x. Its rules" in user.notice
