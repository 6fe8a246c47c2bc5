"""Whole processes, from start to exit. Only the first finds no compiled kernels."""

import compileall
import os
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from tests.benchmarks import peers
from tests.benchmarks.timing import Comparison, seconds
from tests.support import SAMPLES
from treewright import engine, tui

TREEWRIGHT = Path(sys.executable).with_name("treewright")
INCOME = SAMPLES / "income-train.txt"
SKLEARN_SCRIPT = f"""
import pandas as pd
from sklearn.tree import DecisionTreeClassifier
frame = pd.read_csv({str(INCOME)!r}, sep="\\t")
x, y = pd.get_dummies(frame.iloc[:, :-1]), frame.iloc[:, -1]
print(DecisionTreeClassifier(min_samples_split=10).fit(x, y).get_n_leaves())
"""


def process(*arguments, repeats=5, **options):
    run = partial(subprocess.run, arguments, check=True, capture_output=True, **options)
    return seconds(run, repeats)


def run(seed):
    # An installation has its Python files compiled, which a checkout may have been told not to do.
    for package in engine, tui:
        compileall.compile_dir(package.__path__[0], quiet=1)
    build = TREEWRIGHT, "build", INCOME, "--prune-by", "cost"
    subprocess.run(build, check=True, capture_output=True)
    with tempfile.TemporaryDirectory() as empty:
        first = process(*build, repeats=1, env=os.environ | {"XDG_CACHE_HOME": empty})
    yield Comparison("treewright build, income, with an empty cache", first, "limit", 10, 1)
    script = process(sys.executable, "-c", SKLEARN_SCRIPT)
    yield Comparison("treewright build, income", process(*build), "scikit-learn script", script, 1)
    if peers.HAS_RPART:
        script = process("Rscript", "-e", peers.rpart_script(INCOME, False, 10) + "printcp(grow())")
        ours = process(*build, "--cv", "10")
        yield Comparison(
            "treewright build --cv 10, income", ours, "Rscript with rpart", script, 1.3
        )
