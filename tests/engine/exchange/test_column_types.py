"""Each kind of variable against each type that a loader would give its column.

The reference is `treewright score` on the CSV file that was loaded. An export gives each row that
leaf, or it fails. Where it may fail is listed, so that a failure cannot spread unnoticed.
"""

import io
import tempfile
import warnings
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import pandas as pd
import pytest

from tests.engine.exchange.evaluators import by_jpmml, by_pypmml, by_python
from tests.support import run
from treewright.engine import load_model

# A type in each database. None where it has no such type.
DIALECTS = ("sqlite", "duckdb", "postgres", "mysql", "spark")
TYPES = {
    "text": ("TEXT", "TEXT", "TEXT", "TEXT", "STRING"),
    "char": (None, None, "CHAR(30)", "CHAR(30)", None),
    "integer": ("INTEGER", "BIGINT", "BIGINT", "BIGINT", "BIGINT"),
    "double": ("REAL", "DOUBLE", "FLOAT8", "DOUBLE", "DOUBLE"),
    "single": (None, "FLOAT", "REAL", "FLOAT", "FLOAT"),
    "decimal": ("NUMERIC", *["DECIMAL(12,3)"] * 4),
    "money": (None, None, "MONEY", None, None),
    "boolean": (None, "BOOLEAN", "BOOLEAN", None, "BOOLEAN"),
    "date": ("DATE", "DATE", "DATE", "DATE", "DATE"),
    "timestamp": (None, "TIMESTAMP", "TIMESTAMP", "DATETIME(6)", "TIMESTAMP"),
    "zoned": (None, "TIMESTAMPTZ", "TIMESTAMPTZ", None, "TIMESTAMP"),
    "time": (None, "TIME", "TIME", "TIME(6)", None),
    "zero date": (None, None, None, "DATE", None),
}


@dataclass
class Kind:
    """Training gives each of the cells, and the blank, a leaf of its own."""

    cells: str
    # Further cells to score.
    new: str = ""
    # Beside text, and what the loaders find for themselves.
    types: str = ""
    flags: str = ""
    # The loaders and types, or those of one engine, on which the export fails.
    fails: str = ""
    # Those on which it is wrong, and cannot know. docs/pmml.md names each such limit.
    cannot: str = ""

    @property
    def scored(self):
        return [*self.cells.split("|"), *filter(None, self.new.split("|")), None]

    def text(self):
        frame = pd.DataFrame({"place": range(len(self.scored)), "x": self.scored})
        return frame.to_csv(index=False)

    @cached_property
    def model_and_nodes(self):
        cells = [*self.cells.split("|"), None]
        frame = pd.DataFrame({"x": cells * 4, "y": [10.0 * at for at in range(len(cells))] * 4})
        with tempfile.TemporaryDirectory() as folder:
            train, model = Path(folder, "train.csv"), Path(folder, "model.xml")
            frame.to_csv(train, index=False)
            flags = "--use x --numeric y --sample 0 --min-parent 2 " + self.flags
            run("build", train, *flags.split(), "-o", model)
            scores = run("score", model, "-", stdin=self.text()).stdout
            model = load_model(model)
        assert model.leaves >= 3
        return model, pd.read_csv(io.StringIO(scores), sep="\t")["Profile/Node"].tolist()


CATEGORY = "--categorical x"
KINDS = {
    "whole numbers": Kind("1|5|-20", "3|1000000", "integer|double|single|decimal|char"),
    # As a double, the float nearest to 5.8 lies above that cut.
    "decimals": Kind("5.7|5.9|7.25", "5.8|5.81", "double|single|decimal|money"),
    "declared blank": Kind("1.5|2.5|-999.9", "-999.90", "double|single|decimal", "--na -999.9"),
    "markers": Kind("1.5|2.5|NA", "?| 2.5 |1e3|NaN|inf|-nan|+inf"),
    "percentages": Kind("1.5%|12%|80%", "13%"),
    "a percentage among plain numbers": Kind("1.5|12|80", "13%", fails="text|pandas|file"),
    "currency": Kind("$5.50|$1,200.00|$9,000.25", "$1,300.00|-$4.00", "money"),
    "decimal commas": Kind(
        "-7,5|1,5|2,25|1.200,75|9.000,5",
        "3|1.300,5|0.125|-0.125|1300.125|1.300.000",
        flags="--decimal ,",
    ),
    "dates": Kind("2024-01-01|2024-01-03|2025-06-30", "2024-01-02", "date|timestamp|char"),
    "a day that never was": Kind(
        "2024-01-01|2024-02-29|2025-06-30",
        "2025-02-29",
        fails="sqlite|duckdb|postgres|spark|python|jpmml|pypmml",
    ),
    "times at noon": Kind(
        "2024-01-01 06:00:00|2024-01-01 18:00:00|2024-01-02 06:00:00",
        "2024-01-01 12:00:00|2024-01-01 12:00:01|2024-01-02 00:00:00",
        "timestamp",
    ),
    "milliseconds": Kind(
        "2024-01-01T06:00:00.001|2024-01-01T06:00:00.002|2024-01-01T06:00:00.003",
        types="timestamp",
        # pandas makes a DATETIME there, which drops them.
        cannot="mysql pandas dates",
    ),
    "time zones": Kind(
        "2024-01-01 10:00:00+00:00|2024-01-01 14:00:00+02:00|2024-01-01 14:00:00+00:00",
        "2024-01-01 20:00:00+09:00|2024-01-01 11:01:00+00:00",
        "zoned",
        fails="mysql text|mysql pandas|jpmml text|jpmml pandas|pypmml text|pypmml pandas",
    ),
    "months": Kind("2024-01|2024-03|2025-07", "2024-02|2024-04"),
    "day first": Kind(
        "25/01/2024|02/03/2024|01/11/2024",
        "03/02/2024",
        flags="--day-first",
    ),
    "month first": Kind("01/25/2024|03/02/2024|11/01/2024", "02/03/2024"),
    "points": Kind("25.01.2024|02.03.2024|01.11.2024", "03.02.2024"),
    "afternoons": Kind(
        "2024-01-01 03:00 AM|2024-01-01 03:00 PM|2024-01-01 11:00 PM",
        fails="text|pandas|file",
    ),
    "month names": Kind(
        "5 Jan 2024|5 Mar 2024|5 Nov 2024",
        fails="text|pandas|file",
    ),
    "sentinel date": Kind(
        "2024-01-01|2024-05-01|9999-12-31", "2030-01-01", "date|timestamp", "--na 9999-12-31"
    ),
    "zero date": Kind("2024-01-01|2024-05-01|0000-00-00", "", "zero date"),
    "words in odd case": Kind("McDonald|iPhone|Acme", "mcdonald|IPHONE|aCME|ACME"),
    "words": Kind("red|Light blue|GREEN", "RED|  red |light blue|new", "char"),
    "accents": Kind("Köln|Koln|École", "KÖLN|école|Ecole"),
    "letters": Kind("a|A|b", "c"),
    "yes and no": Kind("Yes|No", "", "boolean"),
    "t and f": Kind("t|f", "", "boolean"),
    "true and false": Kind("TRUE|FALSE", "", "boolean"),
    "one and zero": Kind("1|0", "", "boolean|integer|double", CATEGORY),
    "one with decimals": Kind("1|0", "1.00", flags=CATEGORY, fails="text"),
    "times of day": Kind("08:30|12:00|23:15", "09:00", "time", fails="spark file"),
    "other cells among times": Kind("08:30|12:00|23:15", "9:05|17:30:20.5|25:00|noon|?"),
    "times with AM and PM": Kind(
        "08:30|12:00|23:15",
        "5:30 PM|11:30pm|12:10 AM|12:10:00 PM|09:00 am|5:30:20 PM",
        fails="|".join([*DIALECTS, "python"]),
    ),
    "a time with decimals and pm": Kind(
        "08:30|12:00|23:15", "11:30:00.0pm", fails="|".join([*DIALECTS, "python"])
    ),
    "a time with a zone": Kind("08:30|12:00|23:15", "13:00:00+05:00", fails="text|pandas|file"),
    "times as categories": Kind("8:30 AM|12:00 PM|5:30 PM|never", "17:30|08:30:00|05:30 pm|9:00"),
    "quarters": Kind("2023Q3|2024Q1|2024Q4", "2024q1|2025Q2|2024 Q1|Q1 2024|2024-01-01|1990Q1"),
    "yes and no in other words": Kind("Yes|No", "ja|Nein|OUI|maybe"),
    "numbers as categories": Kind("5.8|7|-999.9", "6", "double|single|decimal", CATEGORY),
    "padded codes": Kind("007|020|150", "999|008", "integer|double|decimal"),
    "a new code in letters": Kind("007|020|150", "V57"),
    "codes beside words": Kind("020|250|4+|none", "300"),
    "long codes": Kind(
        "1234567890123456781|1234567890123456782|1234567890123456783",
        "1234567890123456784",
        "integer|double",
        "--text x",
        fails="double|pandas",
        cannot="jpmml pandas|pypmml pandas",
    ),
    "codes that are one number": Kind(
        "250.1|250.10|300.5",
        "",
        "double",
        "--text x",
        fails="double|pandas|file",
        cannot="jpmml pandas|pypmml pandas",
    ),
    "dates as categories": Kind(
        "2024-01-01|2024-01-03|2025-06-30", "2024-01-02", "date|timestamp", CATEGORY
    ),
}


def frames_of(kind):
    """Yield the file as pandas reads it: as text, by default, and with its dates parsed."""
    yield "text", pd.DataFrame({"x": kind.scored}, dtype=object)
    frame = pd.read_csv(io.StringIO(kind.text()))[["x"]]
    yield "pandas", frame
    if frame["x"].dtype.kind != "b":
        # A blank turns a column of integers into floats, and one of booleans into objects.
        whole = pd.read_csv(io.StringIO(kind.text()), nrows=len(kind.scored) - 1)[["x"]]
        if whole["x"].dtype != frame["x"].dtype:
            yield "pandas without blanks", whole
    if kind.model_and_nodes[0].task.variable("x").kind == "date":
        with warnings.catch_warnings(action="ignore"):
            options = {"parse_dates": ["x"], "dayfirst": "--day-first" in kind.flags}
            dates = pd.read_csv(io.StringIO(kind.text()), **options)[["x"]]
        if dates["x"].dtype.kind == "M":
            yield "pandas dates", dates


def tables_of(kind, database):
    """Load the file in each way in turn, and yield the way's name."""
    for name in ["text", *filter(None, kind.types.split("|"))]:
        if declared := TYPES[name][DIALECTS.index(database.dialect)]:
            database.load({"x": declared}, [(cell,) for cell in kind.scored])
            yield name
    for name, frame in list(frames_of(kind))[1:]:
        database.load_frame(frame)
        yield name
    if hasattr(database, "load_file"):
        Path("rows.csv").write_text(kind.text(), encoding="utf-8")
        database.load_file(Path("rows.csv").resolve())
        yield "file"


def fault_of(kind, engine, way, score):
    """Say what is wrong with an export on one table, or return None."""
    model, nodes = kind.model_and_nodes
    names = {way, engine, f"{engine} {way}"}
    if names & set(kind.cannot.split("|")):
        return None
    must_fail = bool(names & set(kind.fails.split("|")))
    try:
        found = [int(node) for node in score(model)["node"]]
    # Each engine has errors of its own.
    except Exception as error:
        return None if must_fail else f"fails: {str(error)[:200]}"
    if found != nodes[: len(found)] or len(found) < len(nodes) - 1:
        return f"gives {found} for {nodes}"
    return "no longer fails" if must_fail else None


def test_sql(database):
    faults = [
        f"{name}, {way}: {fault}"
        for name, kind in KINDS.items()
        for way in tables_of(kind, database)
        if (fault := fault_of(kind, database.dialect, way, database.score))
    ]
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("evaluate", [by_python, by_jpmml, by_pypmml])
def test_python_and_pmml(evaluate):
    engine = evaluate.__name__.removeprefix("by_")
    evaluate(KINDS["words"].model_and_nodes[0], pd.DataFrame({"x": ["red"]}))
    faults = [
        f"{name}, {way}: {fault}"
        for name, kind in KINDS.items()
        for way, frame in frames_of(kind)
        if (fault := fault_of(kind, engine, way, lambda model, f=frame: evaluate(model, f)))
    ]
    assert not faults, "\n".join(faults)
