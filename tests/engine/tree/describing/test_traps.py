"""Notices that a tree looks better than it is."""

import numpy as np
import pandas as pd
import pytest

from tests.engine.tree.small_tables import notices
from tests.support import SAMPLES, run
from treewright.engine import (
    build_tree,
    read_table,
)
from treewright.engine.tree.editing import rebuilt_without


def test_the_training_file_as_the_test_file_is_pointed_out():
    path = SAMPLES / "penguins.csv"
    assert "not independent" in notices(build_tree(read_table(path), test=path))


def loans(rows=4000, seed=0):
    random = np.random.default_rng(seed)
    score = random.normal(size=rows)
    is_bad = score + random.normal(size=rows) > 2.4
    return pd.DataFrame({"score": score, "age": random.integers(20, 70, rows), "bad": is_bad})


def leaks(frame, **settings):
    return [text for text in map(str, build_tree(frame, **settings).notices) if "all but" in text]


def test_a_predictor_that_gives_a_rare_class_is_questioned():
    frame = loans()
    frame["days_late"] = np.where(frame.bad, 90, 0) + frame.index % 30
    frame["recovered"] = (frame.age * 3.5).where(frame.bad & (frame.index % 40 > 0))
    alone, by_blanks = leaks(frame, target="bad")
    assert alone.startswith("days_late alone") and "known at the time of prediction?" in alone
    assert by_blanks.startswith("Whether recovered is blank")


def test_a_copy_of_a_numeric_target_or_of_many_classes_is_questioned():
    frame = loans()
    assert "gross alone" in leaks(frame.assign(gross=np.exp(frame.score)), target="score")[0]
    band = (frame.age // 5).astype(str)
    assert "age alone" in leaks(frame.assign(band="b" + band))[0]


@pytest.mark.parametrize("name", ["income-train.txt", "cars.txt", "penguins.csv"])
def test_good_predictors_are_not_questioned(name):
    assert leaks(read_table(SAMPLES / name)) == []


def test_test_rows_that_training_has_too_are_counted():
    frame = loans()
    assert "training rows too: 500 of 1,500" in notices(build_tree(frame[:3000], test=frame[2500:]))
    assert "training rows too" not in notices(build_tree(frame[:3000], test=frame[3000:]))


def test_rows_that_are_alike_by_chance_are_not_counted():
    train, test = (read_table(SAMPLES / f"income-{name}.txt") for name in ("train", "test"))
    assert len(test.merge(train.drop_duplicates())) > 1000
    assert "training rows too" not in notices(build_tree(train, test=test))


def test_a_saved_tree_that_uses_a_leak_says_so_in_show_and_in_its_report(tmp_path):
    frame = loans()
    frame["days_late"] = np.where(frame.bad, 90, 0) + frame.index % 30
    frame["recovered"] = (frame.age * 3.5).where(frame.bad & (frame.index % 40 > 0))
    first = build_tree(frame, target="bad")
    second = rebuilt_without(first, "days_late")
    path, page = tmp_path / "model.xml", tmp_path / "report.html"
    for model, finding in (
        (first, "days_late alone all but gives bad."),
        (second, "Whether recovered is blank all but gives bad."),
        (rebuilt_without(second, "recovered"), ""),
    ):
        model.save(path)
        run("report", path, "-o", page)
        for text in run("show", path).stderr, page.read_text("utf-8"):
            assert finding in text and text.count("all but gives") == bool(finding)
        page.unlink()


def test_splits_on_the_date_of_an_out_of_time_test_are_pointed_out():
    days = pd.date_range("2023-01-01", periods=730)
    frame = pd.DataFrame({"day": days, "month": days.month, "price": abs(days.month - 7) * 10.0})
    frame["price"] += np.random.default_rng(0).normal(size=730)
    later = "day >= DATE '2024-07-01'"
    told = notices(build_tree(frame, test_where=later))
    assert "beyond the training rows in day" in told and "rows in month" not in told
    assert "beyond" not in notices(build_tree(frame, test_where=later, ignore="day"))
    assert "beyond" not in notices(build_tree(frame, sample=0.3))
