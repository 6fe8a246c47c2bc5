"""The engine, its saved file, two PMML evaluators, Python and five databases find the same leaf."""

from functools import cache, partial

import numpy as np
import pandas as pd
import pytest

from tests.engine.exchange.databases import Sqlite, assert_scores_agree, assert_sql_agrees
from tests.engine.exchange.evaluators import by_jpmml, by_pypmml, by_python, export
from tests.engine.exchange.random_trees import CASES, SEEDS, case, probing_rows, table
from tests.pmml_support import assert_valid_pmml, jpmml_scores
from treewright.engine import build_tree, load_model, optimise, prune_node, split_node
from treewright.engine.data.match.encoding import encode_like
from treewright.engine.data.values.frames import as_table
from treewright.engine.tree.nodes.splits import Split, Threshold


def cut_at_1_9():
    frame = pd.DataFrame({"x": [1.0, 1.5, 2.0, 3.0], "y": list("AABB")})
    root = prune_node(build_tree(frame, min_parent=2, sample=0), 1)
    model = split_node(root, 1, Split(Threshold("x", 1.9), missing_go_to_left=False))
    rows = pd.DataFrame({"x": [1.9, np.nextafter(1.9, 2), None]})
    assert model.predict(rows).tolist() == ["A", "B", "B"]
    return model, rows


def long_lists():
    words = [f"c{number}" for number in range(2400)]
    labels = ["a" if number % 2 else "z" for number in range(len(words))]
    model = build_tree(pd.DataFrame({"word": words * 3, "y": labels * 3}), sample=0)
    assert model.leaves == 2
    return model, pd.DataFrame({"word": [*words[-40:], "c1", None, "new", " c2 "]})


def lone_root():
    model, rows = cut_at_1_9()
    return prune_node(model, 1), rows


@cache
def optimised(seed):
    model = optimise(case(seed)[0], leaves=7)
    assert model.shown.is_smoothed.any()
    return model, probing_rows(model, table(seed), seed)


MADE = {make.__name__: make for make in (cut_at_1_9, long_lists, lone_root)}
MADE |= {f"optimised {seed}": partial(optimised, seed) for seed in (1, 2, 3)}
each_case = pytest.mark.parametrize("name", [*CASES, *MADE])


def any_case(name):
    return MADE[name]() if name in MADE else case(name)


def as_in_training(model, rows):
    """Make each new category blank, since plain PMML rejects it."""
    variables = [each for each in model.needed_variables if each.is_categorical]
    codes = encode_like(as_table(rows), variables).columns
    pairs = zip(variables, codes, strict=True)
    return rows.assign(**{v.name: rows[v.name].mask(np.isnan(each)) for v, each in pairs})


def test_the_random_trees_have_what_they_are_meant_to_test():
    trees = [case(seed)[0].shown for seed in SEEDS]
    records = np.concatenate([tree.conditions.records for tree in trees])
    assert records["is_surrogate"].any() and records["is_manual"].any()
    assert np.isinf(records["threshold"]).any()
    assert set(records["variable"][~records["is_surrogate"]]) == set(range(8))


@each_case
def test_the_reloaded_file(name, tmp_path):
    model, rows = any_case(name)
    model.save(tmp_path / "model.xml")
    loaded, nodes = load_model(tmp_path / "model.xml"), model.predict_node(rows)
    assert loaded.predict(rows).equals(model.predict(rows))
    assert loaded.predict_node(rows).equals(nodes)
    # The tree alone, through the reader of other tools' trees.
    alone = [export(model, each, tmp_path / each) for each in ("pmml", "plain-pmml")]
    for path, given in zip(alone, (rows, as_in_training(model, rows)), strict=True):
        found = load_model(path).predict_node(given).astype(int)
        assert found.tolist() == nodes.tolist()
    for path in (tmp_path / "model.xml", *alone):
        assert_valid_pmml(path)


def assert_pmml_agrees(model, rows, scores):
    assert scores["node"].astype(int).tolist() == model.predict_node(rows).tolist()
    assert scores["prediction"].tolist() == model.predict(rows).tolist()
    if not model.task.is_regression:
        chances = scores.filter(like="probability(")
        assert np.allclose(chances, model.predict_proba(rows), 0, 1e-15)


@each_case
@pytest.mark.parametrize("evaluate", [by_jpmml, by_pypmml])
def test_pmml(evaluate, name):
    model, rows = any_case(name)
    assert_pmml_agrees(model, rows, evaluate(model, rows))


@pytest.mark.parametrize("name", [2, 3, "penguins.csv"])
def test_the_model_file_and_plain_pmml_in_jpmml(name):
    model, rows = case(name)
    given = rows[[variable.name for variable in model.needed_variables]].copy()
    for column in given.select_dtypes("datetime"):
        given[column] = given[column].dt.strftime("%FT%T" if name % 2 else "%F")
    model.save("model.xml")
    plain = export(model, "plain-pmml", "plain.pmml")
    with pytest.raises(AssertionError, match="invalid value"):
        jpmml_scores(plain, given)
    for path, cells in ("model.xml", given), (plain, as_in_training(model, given)):
        scores = jpmml_scores(path, cells)
        assert_pmml_agrees(model, rows, scores)
        assert scores[model.task.target.name].tolist() == model.predict(rows).tolist()


@each_case
def test_python(name):
    model, rows = any_case(name)
    assert_scores_agree(model, rows, by_python(model, rows))


def test_sql(database):
    for name in [*CASES, *MADE]:
        assert_sql_agrees(*any_case(name), database)


def test_the_deepest_tree():
    weights = 3.0 ** -np.arange(-100, 102)
    frame = pd.DataFrame({"x": np.arange(202.0) / 2, "w": weights, "y": ["A", "B"] * 101})
    model = build_tree(frame, weights="w", priors="train", min_parent=2, sample=0, select="full")
    assert model.shown.depth.max() == 200
    rows = frame[["x"]]
    assert_sql_agrees(model, rows, Sqlite())
    assert_scores_agree(model, rows, by_python(model, rows))
    assert_pmml_agrees(model, rows, by_jpmml(model, rows))
    model.save("model.xml")
    assert load_model("model.xml").leaves == model.leaves
