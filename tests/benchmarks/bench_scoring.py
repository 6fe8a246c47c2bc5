"""Scoring files, and saving, reopening and exporting a large tree."""

import os
import pickle
import subprocess
import sys
import tempfile
import time
from collections import deque
from functools import partial
from pathlib import Path

from sklearn.tree import DecisionTreeClassifier

from tests.benchmarks import tables
from tests.benchmarks.bench_commands import TREEWRIGHT
from tests.benchmarks.timing import Comparison, seconds
from treewright.engine import Progress, build_tree, load_model, read_table
from treewright.engine.exchange.export.formats import FORMATS
from treewright.engine.exchange.pmml.foreign.reading import read_foreign
from treewright.engine.exchange.pmml.parsing import parse_file
from treewright.engine.exchange.reopening import with_data
from treewright.engine.files import write_lines

BLOCK_ROWS = 100_000
SKLEARN_SCRIPT = """
import pickle, sys
import pandas as pd
model, data, output = sys.argv[1:]
tree = pickle.load(open(model, "rb"))
x = pd.read_csv(data, sep="\\t", usecols=tree.feature_names_in_)
scores = pd.DataFrame(tree.predict_proba(x), columns=tree.classes_)
scores.insert(0, "Score", tree.predict(x))
scores.assign(Node=tree.apply(x)).to_csv(output, sep="\\t")
"""
# A child's peak memory starts at its parent's, so a small process stands between.
MEASURE = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, capture_output=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def process(*arguments):
    """Seconds, and the peak memory in MB."""
    start = time.perf_counter()
    kilobytes = subprocess.check_output([sys.executable, "-c", MEASURE, *map(os.fspath, arguments)])
    return time.perf_counter() - start, int(kilobytes) / 1024


def file_to_file(folder, seed, rows=5_000_000):
    frame = tables.classification(2 * BLOCK_ROWS, seed).round(4)
    x, y = frame.iloc[:BLOCK_ROWS, :-1], frame.y[:BLOCK_ROWS]
    model = build_tree(frame[:BLOCK_ROWS], priors="train", sample=0, select=500)
    model.save(folder / "model.xml")
    peer = DecisionTreeClassifier(min_samples_split=10, max_leaf_nodes=model.leaves).fit(x, y)
    (folder / "model.pickle").write_bytes(pickle.dumps(peer))
    heading, block = frame.iloc[BLOCK_ROWS:, :-1].to_csv(sep="\t", index=False).split("\n", 1)
    data, output = folder / "rows.txt", folder / "scores"
    with data.open("w") as file:
        file.writelines([heading, "\n", *[block] * (rows // BLOCK_ROWS)])
    ours, memory = process(TREEWRIGHT, "score", folder / "model.xml", data, "-o", output)
    checking, checking_memory = process(TREEWRIGHT, "check", folder / "model.xml", data)
    theirs, _ = process(sys.executable, "-c", SKLEARN_SCRIPT, folder / "model.pickle", data, output)
    data.unlink()
    work = f"treewright score, {rows:,} x 20"
    yield Comparison(work, ours, "pandas and scikit-learn script", theirs, 2)
    yield Comparison(f"{work}, peak MB", memory, "the limit", 500, 1)
    work = f"treewright check, {rows:,} x 20"
    yield Comparison(work, checking, "score", ours, 1 / 1.3)
    yield Comparison(f"{work}, peak MB", checking_memory, "score", memory, 1 / 1.1)


def reopening(folder, seed, rows=1_000_000):
    data, path = folder / "train.txt", folder / "large.xml"
    tables.classification(rows, seed).round(4).to_csv(data, sep="\t", index=False)
    build_tree(read_table(data), select="best").save(path)
    ours, reading = seconds(lambda: with_data(load_model(path))), seconds(lambda: read_table(data))
    yield Comparison(f"Reopening with {rows:,} rows", ours, "reading the table", reading, 2 / 3)


def large_tree(folder, seed, leaves=50_000):
    """Each job against the same on a tree a tenth the size, times ten."""
    frame = tables.regression(leaves * 6, seed)
    whole, path = build_tree(frame, sample=0), folder / "tree.xml"

    def timings(size):
        model = whole.select(size)
        yield "Saving", seconds(partial(model.save, path), 1)
        yield "Loading", seconds(partial(load_model, path), 1)
        for name, each in FORMATS.items():
            yield f"Format {name}", seconds(lambda each=each: deque(each.lines(model), 0), 1)

        write_lines(path, FORMATS["plain-pmml"].lines(model))

        def as_another_tools():
            read_foreign(parse_file(path, Progress()), Progress()).predict(frame[: size * 5])

        yield "Loading and scoring as another tool's tree", seconds(as_another_tools, 1)

    for (name, small), (_, large) in zip(list(timings(leaves // 10)), timings(leaves), strict=True):
        yield Comparison(f"{name}, {leaves:,} leaves", large, "10 x a tenth of it", 10 * small, 0.5)


def run(seed):
    with tempfile.TemporaryDirectory() as folder:
        for suite in (file_to_file, reopening, large_tree):
            yield from suite(Path(folder), seed)
