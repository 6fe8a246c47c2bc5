"""What the defaults gain on real tables, judged on 30% of the rows that no build sees.

The score is the share of the root's Brier score or squared error that a tree takes away.
"""

from collections import defaultdict
from typing import NamedTuple

import numpy as np
import pandas as pd

from tests.benchmarks import real_tables
from tests.benchmarks.peers import is_regression, with_categories
from treewright.engine import build_tree

HEADER = "| Tables | Choice | Score | Leaves | Lone roots |\n|---|---|---|---|---|"
DRAWS = 10
SIZES = "auto", "1se", "best"
NAMED = "AER/CPS1988", "AER/HousePrices", "modeldata/concrete"


class Line(NamedTuple):
    tables: str
    choice: str
    # Of each tree, its score and its leaves.
    trees: list

    def line(self):
        scores, leaves = np.array(self.trees).T
        figures = f"{scores.mean():.3f} | {np.exp(np.log(leaves).mean()):.1f}"
        return f"| {self.tables} | {self.choice} | {figures} | {np.mean(leaves == 1):.0%} |"


def judged(model, rows):
    def loss(tree):
        if is_regression(rows):
            return ((tree.predict(rows) - rows.y) ** 2).sum()
        return (tree.predict_proba(rows).sub(pd.get_dummies(rows.y), fill_value=0) ** 2).sum().sum()

    return 1 - loss(model) / loss(model.select(1)), model.leaves


def draws(frame, seed):
    frame = with_categories(frame)
    for draw in range(DRAWS):
        shuffled, cut = frame.sample(frac=1, random_state=seed + draw), int(0.7 * len(frame))
        yield shuffled[:cut][:20_000], shuffled[cut:][:20_000]


def sizes(seed):
    found, random = defaultdict(list), np.random.default_rng(seed)
    for table in [*real_tables.TUNING, *real_tables.UNSEEN, *real_tables.SKEWED_OR_RARE]:
        for train, new in draws(real_tables.load(*table), seed):
            noise = train.assign(y=random.permutation(train.y))
            for name, rows in ("all", train), ("all, target shuffled", noise):
                model = build_tree(rows, target="y")
                for size in SIZES:
                    found[name, size].append(figures := judged(model.select(size), new))
                    if name == "all" and table[0] in NAMED:
                        found[table[0], size].append(figures)
    return [Line(*key, trees) for key, trees in found.items()]


def categories(seed):
    found = defaultdict(list)
    tables = [(column, real_tables.load(*table)) for column, *table in real_tables.MANY_CATEGORIES]
    for table in real_tables.UNSEEN:
        frame = real_tables.load(*table)
        made_up = np.random.default_rng(seed).integers(0, len(frame) // 5, len(frame))
        frame.insert(0, "made up", made_up)
        tables.append(("made up", frame))
    for column, frame in tables:
        name = "with a made-up column" if column == "made up" else "with many categories"
        ways = {"default": {}, "--use": {"use": column}, "--ignore": {"ignore": column}}
        for train, new in draws(frame.astype({column: str}), seed):
            for way, settings in ways.items():
                found[name, way].append(judged(build_tree(train, target="y", **settings), new))
    return [Line(*key, trees) for key, trees in found.items()]


def run(seed):
    yield from sizes(seed)
    yield from categories(seed)
