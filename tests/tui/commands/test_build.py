"""`build`, `validate` and `show`, as scripts use them."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
from pytest import approx

from tests.support import SAMPLES, run, run_json, shared
from treewright.engine import Settings, build_tree, load_model, read_table
from treewright.engine.flags import settings_flags

PENGUINS, CARS = SAMPLES / "penguins.csv", SAMPLES / "cars.txt"
TREEWRIGHT = Path(sys.executable).with_name("treewright")


@pytest.fixture
def saved(tmp_path):
    data = shutil.copy(PENGUINS, tmp_path)
    run("build", data, "-o", tmp_path / "model.xml", "--min-parent", 4, "--sample", 0.33)
    return tmp_path / "model.xml"


def test_every_setting_has_a_flag_that_gives_it_back(tmp_path):
    settings = Settings().updated(
        target="sex",
        ignore=["bill_*"],
        use=["bill_depth_mm"],
        categorical=["flipper_length_mm"],
        weights="body_mass_g",
        criterion="entropy",
        missing="surrogate",
        prior={"male": 0.4, "female": 0.6},
        cost=[("male", "female", 2.5)],
        cv=3,
        seed=5,
        min_parent=20,
        min_leaf=3,
        max_depth=4,
        lookahead=2,
        lookahead_variables=2,
        prune_by="brier",
        select=3,
    )
    result = run_json("build", PENGUINS, *settings_flags(settings), "-o", tmp_path / "model.xml")
    assert result == build_tree(read_table(PENGUINS), settings).to_dict()
    assert run_json("build", PENGUINS, "--from", tmp_path / "model.xml") == result
    sampled = run_json("build", PENGUINS, "--from", tmp_path / "model.xml", "--sample", 0.5)
    assert (sampled["target"], sampled["test_rows"] > 0) == ("sex", True)


@pytest.mark.parametrize("data", [PENGUINS, CARS])
@pytest.mark.parametrize("testing", [(), ("--cv", 4), ("--sample", 0)])
def test_show_repeats_what_build_printed(data, testing, tmp_path):
    built = run_json("build", data, *testing, "-o", tmp_path / "model.xml")
    assert {**run_json("show", tmp_path / "model.xml"), "notices": 0} == {**built, "notices": 0}
    nodes = {node["id"]: node for node in built["nodes"]}
    assert built["nodes"][0]["rows"] == built["train_rows"]
    for node in filter(lambda node: "left" in node, nodes.values()):
        assert nodes[node["left"]]["rows"] + nodes[node["right"]]["rows"] == node["rows"]
    for view in ("tree", "pruning", "gains", "classification", "importance", "statistics"):
        assert len(run("show", tmp_path / "model.xml", "--view", view).stdout.splitlines()) > 5
        assert run_json("show", tmp_path / "model.xml", "--view", view)["leaves"] == built["leaves"]


def test_the_views_hold_the_models_figures(saved):
    frame = read_table(PENGUINS)
    result = run_json("show", saved, "--view", "gains", "--set", "test", "--deciles")
    assert (result["class"], len(result["gains"])) == ("Chinstrap", 10)
    assert sum(line["cases"] for line in result["gains"]) == approx(result["test_rows"])
    tables = run_json("show", saved, "--view", "classification")["classification"]
    counts = pd.DataFrame(tables["train"]["counts"]) + pd.DataFrame(tables["test"]["counts"])
    expected = pd.crosstab(frame.species, load_model(saved).predict(frame))
    assert counts.to_numpy().tolist() == expected.to_numpy().tolist()
    shuffled = run_json("show", saved, "--view", "importance", "--set", "test")["importance"]
    assert shuffled[0]["deviation"] > 0
    assert run_json("show", saved, "--select", 2)["leaves"] == 2


def test_views_that_need_the_rows_say_where_they_were(saved):
    (saved.parent / "penguins.csv").unlink()
    assert "penguins.csv" in run("show", saved, "--view", "statistics", status=1).stderr
    assert "Chinstrap" in run("show", saved, "--view", "gains").stdout


def test_another_tools_tree_can_be_shown():
    path = shared("pmml/cases/dmg-golf/model.pmml")
    assert run_json("show", path)["nodes"][1]["condition"] in run("show", path).stdout
    assert "another tool" in run("show", path, "--view", "gains", status=1).stderr


def test_validate_writes_its_four_outputs(tmp_path):
    arguments = "--predictions", tmp_path / "held.txt", "-o", tmp_path / "model.xml"
    result = run_json("validate", CARS, "--folds", 5, "--sampling", "linear", *arguments)
    held = pd.read_csv(tmp_path / "held.txt", sep="\t")
    assert held.Actual.tolist() == read_table(CARS).mpg.tolist()
    errors = ((held.Actual - held.Score) ** 2).groupby(held.Fold).mean() ** 0.5
    assert [fold["rmse"] for fold in result["folds"]] == approx(errors.tolist())
    assert (result["mean"]["rmse"], result["std"]["rmse"]) == approx((errors.mean(), errors.std()))
    assert load_model(tmp_path / "model.xml").leaves == run_json("build", CARS)["leaves"]
    assert "(intercept)" in run("validate", CARS, "--learner", "linear").stdout


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["absent.txt"], 1, "absent.txt"),
        ([PENGUINS, "--target", "colour"], 1, "colour"),
        ([PENGUINS, "--test", CARS], 1, "island"),
        ([PENGUINS, "--prior", "Adelie", 0.5, "--prior", "Gentoo", 0.1], 2, "sum to 1"),
        ([PENGUINS, "--cost", "Adelie", "Gentoo", -1], 2, "negative"),
        ([PENGUINS, "--cost", "Adelie", "Gentoo", "nan"], 2, "finite"),
        ([PENGUINS, "--cv", 5, "--sample", 0.2], 2, "one way of testing"),
        ([PENGUINS, "--sample", 33], 2, "such as 0.33"),
        ([PENGUINS, "--max-depth", 201], 2, "at most 200"),
        ([PENGUINS, "--select", "most"], 2, "number of leaves"),
        ([PENGUINS, "-o", PENGUINS], 1, "is an input"),
    ],
)
@pytest.mark.parametrize("command", ["build", "validate"])
def test_bad_input_gets_a_sentence(command, arguments, status, words):
    result = run(command, *arguments, status=status)
    assert (words in result.stderr, result.stdout) == (True, "")


@pytest.mark.parametrize("content", [b"", b"\x00\x01\x02\xff" * 100, b"x,y\n", b"x,y\n1,a\n2,a\n"])
def test_a_file_without_a_table_to_learn_from_is_refused(content, tmp_path):
    (tmp_path / "data.csv").write_bytes(content)
    assert run("build", tmp_path / "data.csv", status=1).stderr.count("\n") == 1


def test_a_file_sent_to_standard_output_is_all_that_is_printed():
    def printed(*arguments):
        return subprocess.run([TREEWRIGHT, *arguments], capture_output=True, text=True).stdout

    assert printed("build", CARS, "-o", "-").endswith("</PMML>\n")
    assert len(printed("validate", CARS, "--predictions", "-").splitlines()) == 399


def test_a_closed_pipe_is_quiet():
    reader, writer = os.pipe()
    os.close(reader)
    with PENGUINS.open() as data:
        result = subprocess.run(
            [TREEWRIGHT, "build", "-", "--cv", "3"],
            stdin=data,
            stdout=writer,
            stderr=subprocess.PIPE,
        )
    os.close(writer)
    assert result.stderr == b""


def test_optimising_shows_before_after_and_the_ceiling_and_labels_what_is_smoothed(tmp_path):
    path, flags = tmp_path / "cars.xml", [SAMPLES / "cars.txt", "--sample", 0.3, "--select", 4]
    text = run("build", *flags, "--optimise", "-o", path).stdout
    greedy, saved = (
        run_json("build", *flags, "--from", path, "--no-optimise"),
        run_json("show", path),
    )
    record = saved["optimisation"]
    assert greedy["optimisation"] is None and record["before"]["cost"] == greedy["test_cost"]
    costs = record["before"]["cost"], saved["test_cost"], record["ceiling"]["cost"]
    for name, cost in zip(("before", "optimised", "ceiling"), costs, strict=True):
        assert any(x.startswith(name) and f"{cost:.4g}" in x for x in text.splitlines())
    assert "Smoothed" in text and run("rules", path).stdout.count("(smoothed)") == saved["leaves"]


def test_validating_by_boosting_saves_no_tree():
    flags = SAMPLES / "cars.txt", "--folds", 2, "--learner", "boosting"
    assert run_json("validate", *flags)["mean"]["r2"] > 0.8
    assert "Only a tree can be saved" in run("validate", *flags, "-o", "m.xml", status=2).stderr
