"""The exported function as a file that people read and run."""

import ast
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

from tests.engine.exchange.databases import assert_scores_agree
from tests.engine.exchange.evaluators import by_python
from tests.support import SAMPLES, run
from treewright.engine import build_tree
from treewright.engine.exchange.export.python.function import python_lines

_SCORE = """
import csv, sys, tree
for row in csv.DictReader(open(sys.argv[1])):
    print(tree.predict(row)["node"])
"""


def test_it_scores_a_csv_file_in_a_python_without_any_package():
    data = SAMPLES / "penguins.csv"
    run("build", data, "--target", "species", "--missing", "surrogate", "-o", "model.xml")
    Path("tree.py").write_text(run("rules", "model.xml", "--format", "python").stdout)
    (function,) = ast.parse(Path("tree.py").read_text()).body
    assert function.name == "predict"
    nodes = subprocess.check_output([sys.executable, "-S", "-c", _SCORE, data], text=True)
    heading, *scores = (
        line.split("\t") for line in run("score", "model.xml", data).stdout.splitlines()
    )
    assert nodes.split() == [cells[heading.index("Profile/Node")] for cells in scores]


def test_users_text_stays_text():
    names = ["class", "row", "str", "a b", "a-b", "1", "東京", "x\nimport os", '"""', "MARKERS"]
    rows = pd.DataFrame({name: ["'); f() #\\", "\r{x}", "z"] * 2 for name in names})
    rows = pd.concat([rows.assign(**{name: "only\u2028" + name}) for name in names])
    classes = [f'coding: rot13 """\n{place}' for place in range(len(names)) for _ in range(6)]
    frame = rows.assign(**{"y\nraise SystemExit": classes})
    model = build_tree(frame, use=names, min_parent=2, sample=0)
    assert len(model.needed_variables) >= len(names) - 1
    source = "\n".join(python_lines(model, "coding: rot13\n.xml"))
    assert source.replace("\n", "").isprintable() and len(ast.parse(source.encode()).body) == 1
    assert_scores_agree(model, rows, by_python(model, rows))


@pytest.mark.parametrize(
    ("trained", "cell", "complaint"),
    [
        ([1, 2, 9], "high", "x is not a number: 'high'"),
        (["red", "red", "blue"], 7, "x needs text: 7"),
        (pd.to_datetime(["2024-01-01"] * 2 + ["2024-03-01"]), "01/02/2024", "not an ISO date"),
    ],
)
def test_what_it_cannot_read_is_refused(trained, cell, complaint):
    model = build_tree(pd.DataFrame({"x": trained, "y": list("AAB")}), min_parent=2, sample=0)
    with pytest.raises(ValueError, match=complaint):
        by_python(model, pd.DataFrame({"x": [cell]}))
    with pytest.raises(KeyError, match="x"):
        by_python(model, pd.DataFrame({"z": [cell]}))
