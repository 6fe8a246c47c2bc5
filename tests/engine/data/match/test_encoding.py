"""Reading a test or score file as a model's variables, whole and in chunks."""

import pickle
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from tests.engine.data.looking import plain, said
from tests.engine.data.match.examples import (
    CLASSES,
    DAY,
    ROWS,
    SIZE,
    categorical,
    german,
    scored,
    scores,
)
from tests.support import run
from treewright.engine import build_tree, load_model, read_table
from treewright.engine.data.match.encoding import Mismatches, encode_like, encode_target
from treewright.engine.data.read.tables import load_table, stream_table
from treewright.engine.data.values.frames import as_table
from treewright.engine.data.values.notation import Notation
from treewright.engine.exchange.reopening import with_data


def test_new_classes_come_after_the_known_ones():
    table = as_table(pd.DataFrame({"c": ["new", "B", "NEW", None, "new", "A"]}))
    target = encode_target(table, categorical("B", "C"))
    assert target.variable.categories == ("B", "C", "A", "new")
    np.testing.assert_equal(target.values, [3, 0, 3, np.nan, 3, 2])


@pytest.mark.parametrize(
    ("rows", "count"),
    [(",,\n1,a,b\n\n,,\n", 3), ("1,a,b\n,,\n,red,\n", 3), ("1,a,b\n" + ",,\n" * 9, 1)],
)
def test_a_row_of_blanks_is_scored(rows, count, write):
    assert sum(map(len, stream_table(write("size,c,d\n" + rows), like=[SIZE]))) == count


@pytest.mark.usefixtures("small_blocks")
def test_chunks_add_up_to_the_whole(write):
    rows = [
        f"{n:05};{n % 50},50;{['red', 'blue', 'green'][n % 3]};{1 + n // 300}/2/2024;extra"
        for n in range(6000)
    ]
    rows[2500] = "x;12x;;;"
    path = write("\n".join(["Title", "id;size;c;day;other", *rows, "", "Source: us"]))
    like = [SIZE, categorical("blue", "red"), replace(DAY, notation=Notation("date", order="day"))]
    table = load_table(path, like=like)
    whole = encode_like(table, like)
    chunks = list(stream_table(path, like=like, keep=["ID", "si*"]))
    parts = [encode_like(chunk, like) for chunk in chunks]
    assert len(chunks) > 2
    np.testing.assert_equal(np.hstack([part.columns for part in parts]), whole.columns)
    assert plain(DAY, whole.columns[2][:1]) == ["2024-02-01"]
    assert sum((part.mismatches for part in parts), Mismatches()).notices == whole.notices
    assert "(green). Rows: 2,000" in said(whole) and "size, line 2503: 12x" in said(whole)
    assert tuple(notice for chunk in chunks for notice in chunk.notices) == table.notices
    assert chunks[0].frame.iloc[1, :2].tolist() == ["00001", "1,50"]
    assert "other" not in chunks[0].names


def test_parquet_in_chunks(tmp_path):
    pd.DataFrame({"id": [2**60 + 1, None], "size": [1.5, 2]}, dtype=object).to_parquet(
        tmp_path / "t"
    )
    (chunk,) = stream_table(tmp_path / "t", like=[SIZE], keep=["id"])
    assert chunk.frame["id"][0] == str(2**60 + 1)
    assert encode_like(chunk, [SIZE]).columns[0].tolist() == [1.5, 2]


@pytest.mark.usefixtures("small_blocks")
@pytest.mark.parametrize("separator", ["\t", ";"])
@pytest.mark.parametrize(
    ("value", "spelled"),
    [
        (lambda n: 1000 + n * 400, lambda x: german([x])[0]),
        (lambda n: n * 400, lambda x: f"{x:,}"),
        (lambda n: n if n < 1000 else n * 400, lambda x: german([x])[0]),
        (lambda n: 1 + n / 1000 + (n > 2900) / 1e4, lambda x: str(round(x, 4)).replace(".", ",")),
        (lambda n: n + (n > 2000) / 2, lambda x: f"{x:g}".replace(".", ",")),
        (lambda n: n, lambda x: f"{x} €" if x > 2000 else x),
    ],
)
def test_a_stream_scores_as_the_whole_table(value, spelled, separator, write, tmp_path):
    clean = pd.DataFrame({"x": [value(n) for n in range(3000)]})
    clean["y"] = ["ab"[n // 600 % 2] for n in range(3000)]
    model = build_tree(clean, sample=0, use=["x"])
    model.save(tmp_path / "model.xml")
    rows = (f"{spelled(x)}{separator}{y}\n" for x, y in clean.itertuples(index=False))
    path = write(f"x{separator}y\n{''.join(rows)}")
    mark = "." if str(spelled(value(2999))).count(",") > 1 else ","
    assert scored(tmp_path / "model.xml", path, "--decimal", mark)[0] == clean["y"].tolist()
    assert model.predict(read_table(path)).tolist() == clean["y"].tolist()


def test_a_row_of_totals_is_scored_and_not_judged(write, tmp_path):
    text = "area,x,y\nnorth,1,10\nnorth,2,25\nnorth,4,5\nsouth,3,7\nsouth,5,2\nsouth,9,11\n"
    run("build", write(text, "a"), "--sample", 0, "--min-parent", 2, "-o", tmp_path / "model.xml")
    found, told = scored(tmp_path / "model.xml", write(text + "Total,24,60\n"))
    assert len(found) == 7 and "line 8 stands what looks like a row of totals" in told
    assert "RMSE 0" in told


@pytest.mark.parametrize("form", ["{}\n,200,4950", "Total,200,4950\n{}"])
def test_a_model_finds_its_rows_beside_sums_of_what_it_reads_as_categories(form, trained):
    rows = form.format("\n".join(f"{'ab'[n % 2]},{n % 5},{n}" for n in ROWS))
    model = load_model(trained(f"w,x,y\n{rows}\n", "--categorical", "x", "--categorical", "y"))
    assert len(with_data(model).data.train) == 100


def test_the_labels_that_training_had_are_not_scored(trained):
    model = trained("x,z,y\nEUR,kg,\n" + "".join(f"{n * 100},{n % 3},{CLASSES[n]}\n" for n in ROWS))
    assert scores(model, "x,z,y\nEUR,kg,\n9000,1,b\n") == ["b"]
    assert scores(model, "x,z,y\nunknown,refused,\n9000,1,b\n") == ["a", "b"]


@pytest.mark.parametrize(
    "cells",
    [
        pd.Series(["yes", "no", " no", "NO", "y", "", None, "new"], dtype=dtype)
        for dtype in (object, "str", "string", "category")
    ]
    + [
        pd.Series(["None", "NA", "?", "nan", None, np.nan, pd.NA, 1, 1.0, True], dtype=object),
        pd.Series(["10:05", "10:05:30", "11:00", "11:01"]),
        pd.Series([1, 2, 2**60 + 1, 2**60]),
        pd.Series([1, 2, None, 3], dtype="Int64"),
        pd.Series([1, 2.5, -0.0, np.nan, np.inf, 7]),
        pd.Series([5.8, 2, np.nan, 7], dtype="float32"),
        pd.Series([True, False, True]),
        pd.Series(pd.to_datetime(["2024-01-02", "2024-01-03", None, "2024-01-04"])),
    ],
)
def test_one_row_is_read_as_it_is_among_others(cells):
    known = pd.DataFrame({"c": cells[:-1].repeat(4).array}).assign(y=lambda rows: rows.index * 1.5)
    variable = build_tree(known, categorical="c").task.variables[0]
    # The second round meets cells that were matched before.
    for row in [*range(len(cells))] * 2:
        alone, twice = (
            encode_like(as_table(cells.iloc[[row] * count].to_frame("c")), [variable])
            for count in (1, 2)
        )
        np.testing.assert_equal(alone.columns[0], twice.columns[0][:1])
        assert alone.mismatches + alone.mismatches == twice.mismatches


def test_scoring_one_row_changes_no_saved_model(tmp_path):
    frame = pd.DataFrame({"c": [*"ab"] * 10, "y": [*"xy"] * 10})
    model = build_tree(frame, sample=0)
    model.save(tmp_path / "model.xml")
    before = (tmp_path / "model.xml").read_text()
    assert model.predict(pd.DataFrame({"c": ["B"]})).tolist() == ["y"]
    model.save(tmp_path / "model.xml")
    assert (tmp_path / "model.xml").read_text() == before


def test_lone_cells_fill_neither_the_memory_nor_a_pickle():
    model = build_tree(pd.DataFrame({"c": ["ab", "cd"] * 10, "y": [*"xy"] * 10}), sample=0)
    variable = model.task.variables[0]
    before = pickle.dumps(variable)
    for spaces in range(60):
        assert model.predict(pd.DataFrame({"c": ["CD" + " " * spaces]})).tolist() == ["y"]
    assert 1 < len(variable.memo) <= 12
    assert pickle.dumps(variable) == before
