"""One table, saved in many forms, gives one tree. Damaged files give a table or a sentence."""

import csv
import gzip
import io
import random
from contextlib import suppress
from datetime import date, timedelta

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from treewright.engine import DataError, build_tree, read_table
from treewright.engine.data.choices import Choices
from treewright.engine.data.options import ReadOptions
from treewright.engine.data.read.tables import load_table, stream_table
from treewright.engine.data.summary import summarize
from treewright.engine.data.writing import CLIPBOARD, write_rows

NAMES = ["amount", "day", "town", "code", "bought"]
TOWNS = ["Köln", "New York", 'The "Hub", East', "NA"]


def make_rows(seed):
    draw = random.Random(seed)
    rows = []
    for number in range(80):
        amount = None if number % 13 == 5 else draw.randrange(-50_000, 900_000) / 100
        day = date(2023, 1, 1) + timedelta(draw.randrange(700))
        town, code = TOWNS[number % 4], draw.choice(["007", "07", "120"])
        odd = ((amount or 0) > 3000) + (day.year > 2023) + (town == "Köln") + (code == "07")
        rows.append([amount, day, town, code, "yes" if odd > 1 else "no"])
    return rows


forms = st.fixed_dictionaries(
    {
        "separator": st.sampled_from("\t,;|"),
        "line_end": st.sampled_from(["\n", "\r\n", "\r"]),
        "encoding": st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
        "quoting": st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
        "number": st.sampled_from(["{}", "{:.2f}", "{:,.2f}", "€{:,.2f}", " {} "]),
        "decimal": st.sampled_from(".,"),
        "blank": st.sampled_from(["", " ", "NA", "?", "#N/A", "NULL"]),
        "date": st.sampled_from(["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%y", "%d %b %Y"]),
        "above": st.sampled_from([[], [["Sales by town"], []], [["Report", "", "", "", ""]]]),
        "below": st.sampled_from([[], [[""] * 5] * 4, [[], ["Source: the till"]]]),
        "margin": st.sampled_from([[], [""]]),
        "shouting": st.booleans(),
        "packed": st.booleans(),
    }
)


def saved(rows, form):
    marks = str.maketrans(".,", ",.") if form["decimal"] == "," else {}
    lines = [*form["above"], NAMES]
    for number, (amount, day, town, *rest) in enumerate(rows):
        amount = form["blank"] if amount is None else form["number"].format(amount).translate(marks)
        town = town.upper() if form["shouting"] and number % 7 == 0 else town
        lines.append([amount, day.strftime(form["date"]), town, *rest])
    text = io.StringIO()
    csv.writer(
        text, delimiter=form["separator"], lineterminator=form["line_end"], quoting=form["quoting"]
    ).writerows(form["margin"] + line + form["margin"] for line in lines + form["below"])
    content = text.getvalue().encode(form["encoding"])
    return gzip.compress(content) if form["packed"] else content


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("twins") / "table"


@settings(max_examples=50)
@given(seed=st.integers(0, 5), form=forms)
def test_every_form_gives_the_same_tree_and_scores(path, seed, form):
    rows = make_rows(seed)
    clean = pd.DataFrame(rows, columns=NAMES).astype({"day": "datetime64[s]", "code": "category"})
    expected = build_tree(clean, sample=0, min_parent=2)
    path.write_bytes(saved(rows, form))
    frame = read_table(path)
    assert (
        build_tree(frame, sample=0, min_parent=2).to_dict()["nodes"] == expected.to_dict()["nodes"]
    )
    # The training dates had no order of day and month for new rows to go by.
    options = ReadOptions(day_first=not form["date"].startswith("%m"))
    (chunk,) = stream_table(path, options, like=expected.task.variables)
    assert list(expected.predict(chunk)) == list(expected.predict(clean))


JUNK = [b'"', b",", b"\t", b";", b"\n", b"\r", b" ", b"\0", b"\xff", b"0", b"-", b"NA", b"---", b""]


@settings(max_examples=150)
@given(form=forms, size=st.integers(0, 12), seed=st.integers(0, 10**6))
def test_damage_gives_a_table_or_a_sentence(path, form, size, seed):
    draw = random.Random(seed)
    content = bytearray(saved(make_rows(0)[:size], form))
    for _ in range(draw.randrange(1, 8)):
        at = draw.randrange(len(content) + 1)
        content[at : at + draw.choice([0, 1, 30])] = draw.choice(JUNK)
    path.write_bytes(content)
    with suppress(DataError):
        table = load_table(path)
        assert len(summarize(table, Choices()).variables) == len(table.names)
        assert sum(map(len, stream_table(path))) >= len(table)


def test_what_is_written_reads_back(tmp_path):
    texts = [
        "a\tb",
        "a\r\nb",
        '"a',
        'a"',
        "a,b;c",
        "O'Hare",
        "C:\\",
        "[bold]x[/]",
        "\x1b[1m",
        "東京",
    ]
    for name in "out.txt", "out.csv":
        write_rows(tmp_path / name, [["text", "n"], *([text, 0.1 + 0.2] for text in texts)])
        frame = read_table(tmp_path / name)
        assert frame["text"].tolist() == texts and set(frame["n"]) == {0.1 + 0.2}


def test_a_spreadsheet_gets_no_formula():
    values = ["=1+1", " @x", "+a", "-2+3", "-2.5", -1, None, "a=b"]
    assert CLIPBOARD.line(values) == "'=1+1\t' @x\t'+a\t'-2+3\t-2.5\t-1\t\ta=b\n"
