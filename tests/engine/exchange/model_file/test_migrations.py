"""Models of format 1 open whole. Never write their folder again: it stands for users' files."""

import shutil
from pathlib import Path

import pandas as pd
import pytest

from tests.support import SAMPLES, run, run_json
from treewright.engine import (
    DataError,
    build_tree,
    expand_node,
    load_model,
    new_sequence,
    prune_node,
    read_table,
)
from treewright.engine.exchange.export.wording import in_words
from treewright.engine.exchange.model_file.load import load_settings
from treewright.engine.exchange.reopening import with_data

FOLDER = Path(__file__).parent / "format-1"
# Beside each model are new rows, and the scores that its own release gave them.
WRITTEN = FOLDER / "written"


def test_files_of_format_1_open_for_good():
    penguins = with_data(load_model(FOLDER / "penguins.xml"))
    predicted = penguins.predict(read_table(SAMPLES / "penguins.csv")).value_counts().to_dict()
    assert predicted == {"Adelie": 139, "Gentoo": 127, "Chinstrap": 78}
    assert penguins.settings.cost == (("Chinstrap", "Adelie", 3),)
    assert penguins.test_cost == pytest.approx(0.04)
    assert penguins.sequence.leaves.tolist() == [4, 3, 2, 1] and penguins.leaves == 5
    assert penguins.full.split(penguins.full.index_of(4)).is_manual
    assert penguins.full.split(0).surrogates

    cars = with_data(load_model(FOLDER / "cars.xml"))
    assert cars.predict(read_table(SAMPLES / "cars.txt")).sum() == pytest.approx(9358.8)
    assert (cars.leaves, len(cars.full.leaves)) == (5, 8)
    assert cars.test_cost == pytest.approx(18.972292)


@pytest.mark.parametrize(("name", "rows"), [("labels.xml", 43), ("labels-tested.xml", 42)])
def test_a_tree_that_was_grown_on_lines_that_are_now_skipped_gets_them_back(name, rows):
    """The file has 40 rows of data, between two rows of labels and the mean, the SD and a note."""
    model = with_data(load_model(FOLDER / name))
    assert len(model.data.train) == rows
    model.save("again.xml")
    assert len(with_data(load_model("again.xml")).data.train) == rows
    assert expand_node(prune_node(model, 1), 1).shown.train.rows[0] == rows


@pytest.mark.parametrize(("name", "used"), [("index-names.xml", "region"), ("singles.xml", "x")])
def test_trees_on_an_index_of_pandas_and_on_32_bit_floats_get_their_rows_back(name, used):
    model = with_data(load_model(FOLDER / name))
    assert len(model.data.train) == 20
    assert model.task.variables[model.shown.split_variable[0]].name == used


def test_a_tree_does_not_get_values_that_are_now_read_otherwise():
    """One amount ends in CR. It was a blank when this tree was grown, and is now negative."""
    model = load_model(FOLDER / "credit.xml")
    with pytest.raises(DataError, match="unchanged, but is now read otherwise"):
        with_data(model)


@pytest.mark.parametrize(
    ("name", "new", "rows"), [("ledger", "csv", 61), ("assay", "csv", 90), ("nameless", "txt", 60)]
)
def test_it_scores_as_it_did_and_gets_its_rows_back(name, new, rows):
    """The assay has NA as a class, AaBb merged with AABB, and <0.4 as a blank."""
    expected = pd.read_csv(WRITTEN / f"{name}-scores.txt", sep="\t")
    model = load_model(WRITTEN / f"{name}.xml")
    model.save("without.xml")
    with_data(model).save("with.xml")
    assert load_model("with.xml").origin.set_aside is not None
    for path in WRITTEN / f"{name}.xml", "without.xml", "with.xml":
        run("score", path, WRITTEN / f"{name}-new.{new}", "-o", "scores.txt")
        assert pd.read_csv("scores.txt", sep="\t")[expected.columns].equals(expected)
        assert len(with_data(load_model(path)).data.train) == rows


def test_it_keeps_its_own_settings():
    settings = load_settings(WRITTEN / "ledger.xml")
    assert (settings.sample, settings.priors, settings.prune_by) == (0.33, "equal", "cost")
    assert run_json("build", WRITTEN / "ledger.csv", "--from", WRITTEN / "ledger.xml")["test_rows"]


def test_the_first_files_had_no_habits_and_go_by_the_file_as_a_whole():
    shutil.copy(WRITTEN / "ledger.csv", ".")
    text = (WRITTEN / "ledger.xml").read_text()
    Path("ledger.xml").write_text(text.replace('name="habits"', 'name="unknown"'))
    model = with_data(load_model("ledger.xml"))
    notations = {each.name: each.notation for each in model.task.variables}
    assert (notations["units"].decimal, notations["due"].order) == (",", "day")


def test_a_row_that_was_dropped_and_is_now_data_stays_out():
    """The last brand is named Total."""
    model = with_data(load_model(WRITTEN / "dropped-last.xml"))
    assert len(read_table(WRITTEN / "dropped-last.csv")) == 31
    assert (len(model.data.train), model.origin.set_aside) == (30, ((32, 32),))


def test_brier_scores_of_two_classes_come_to_the_usual_scale():
    """Its own release printed 0.3477, 0.4351 ± 0.049, and an alpha of 0.152 for the root."""
    model = with_data(load_model(FOLDER / "brier.xml"))
    sequence, anew = model.sequence, new_sequence(model).sequence
    assert (model.leaves, model.settings.select, model.select("auto").leaves) == (2, "1se", 2)
    assert (model.train_cost, model.test_cost) == pytest.approx((0.3477 / 2, 0.4351 / 2), abs=1e-4)
    for name in "alpha", "train_cost", "test_cost", "se":
        assert getattr(sequence, name) == pytest.approx(getattr(anew, name), abs=1e-8)


def test_so_do_those_in_the_first_files_of_format_2():
    """The tree was optimised, and its settings leave the measure open."""
    old = load_model(FOLDER.parent / "format-2" / "brier.xml")
    anew = build_tree(read_table(FOLDER / "brier.csv"), old.settings)
    with_data(old).save("again.xml")
    for model in old, load_model("again.xml"):
        for name in "alpha", "train_cost", "test_cost", "se":
            found, wanted = (getattr(each.sequence, name) for each in (model, anew))
            assert found == pytest.approx(wanted, abs=1e-8)
        for name in "before", "ceiling":
            found, wanted = (getattr(each.optimisation, name).cost for each in (model, anew))
            assert found == pytest.approx(wanted)


def test_with_its_rows_a_branch_says_or_blank_only_where_it_took_blanks():
    """Only the debts of people over 45 are blank."""
    model = with_data(load_model(FOLDER / "brier.xml")).select("full")
    anew = build_tree(read_table(FOLDER / "brier.csv"), model.settings, select="full")
    model.save("again.xml")
    for tree in model.shown, load_model("again.xml").shown:
        assert in_words.branch(tree, int(tree.right[0])) == "age > 40.5"
        assert tree.task.with_blanks == {"debt"}
        had_blanks = [each.conditions.records["had_blanks"].tolist() for each in (tree, anew.shown)]
        assert had_blanks[0] == had_blanks[1] and any(had_blanks[0])
