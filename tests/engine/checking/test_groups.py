"""Intervals under `group`, against how often they hold in simulation."""

from functools import cache

import numpy as np
import pandas as pd
from pytest import approx

from tests.engine.checking.support import assert_alike, figures
from tests.engine.checking.test_database import checked
from treewright.engine import build_tree, check, compare, segments, split_stability


def visits(seed, people=300, each=10):
    """Half of the people have x = 1 and a rate of 60%, and the others one of 40%."""
    random = np.random.default_rng(seed)
    person = np.repeat(np.arange(people), each)
    x, z = random.integers(0, 2, (2, people))
    rate = random.beta(0.2 + 0.1 * x, 0.3 - 0.1 * x)
    y = np.where(random.random(len(person)) < rate[person], "yes", "no")
    columns = {"person": [f"p{seed}-{n}" for n in person], "visit": np.arange(len(person)) % each}
    return pd.DataFrame(columns | {"x": x[person], "z": z[person], "y": y})


@cache
def tree(variable="x", group="person", seed=0, sample=0):
    settings = {"class": "yes", "profit": {"yes": 3, "no": -1}, "select": "full", "sample": sample}
    return build_tree(visits(seed, 600), group=group, ignore="*", use=variable, **settings)


def coverage(model, **sizes):
    checks = [check(model, visits(seed, **sizes)) for seed in range(1, 81)]
    pairs = (pair for each in checks for pair in zip(each.leaves, (0.4, 0.6), strict=True))
    return np.mean([leaf.low <= rate <= leaf.high for leaf, rate in pairs])


def test_a_leafs_interval_holds_for_groups_of_any_size():
    assert 0.91 < coverage(tree()) < 0.99
    assert 0.91 < coverage(tree(), each=1) < 0.99
    assert coverage(tree(group=None)) < 0.7


def test_a_period_with_one_row_of_each_group_counts_every_row():
    grouped, plain = (check(tree(group=g), visits(1), by="visit") for g in ("person", None))
    assert grouped.periods["3"].leaves[0].low == approx(plain.periods["3"].leaves[0].low)
    unnamed = check(tree(), visits(1).drop(columns="person"))
    assert unnamed.leaves[0].low == approx(grouped.leaves[0].low) != plain.leaves[0].low


def test_a_database_and_a_file_find_the_same_groups(database, tmp_path):
    rows = visits(1).sample(frac=0.7, random_state=0).assign(half=lambda f: f.visit // 5)
    rows.loc[rows.index[:200], "person"] = None
    database.load_frame(rows)
    rows.to_csv(tmp_path / "rows.csv", index=False)
    choices = {"where": "visit > 1"} | ({} if database.dialect == "spark" else {"by": "half"})
    expected = figures(check(tree(), rows, **choices))
    assert_alike(figures(checked(tree(), database, **choices)), expected)
    assert_alike(figures(check(tree(), tmp_path / "rows.csv", **choices)), expected)


def test_a_comparisons_interval_is_as_wide_as_the_difference_varies():
    results = [compare([tree(), tree("z")], visits(seed, 150)) for seed in range(1, 31)]
    found = [each.models[1].differences["brier"] for each in results]
    deviation = np.std([each.difference for each in found])
    assert np.mean([each.high - each.difference for each in found]) == approx(
        2 * deviation, rel=0.25
    )


def test_a_profits_margin_holds_and_no_leaf_is_off_by_chance():
    tables = [segments(tree(seed=seed, sample=0.5)) for seed in range(60)]
    totals = [table.group(np.ones(2, bool)).test for table in tables]
    # A row earns 1 on average.
    assert np.mean([abs(t.figures.profit - t.figures.rows) < t.margin for t in totals]) > 0.88
    assert np.mean([table.is_off.any() for table in tables]) < 0.1


def test_stability_draws_whole_groups():
    random = np.random.default_rng(0)
    people = pd.DataFrame({"person": np.arange(60), "x": random.random(60)})
    people["y"] = people.x + random.normal(0, 0.4, 60)
    once = build_tree(people, ignore="person", sample=0, min_parent=2)
    copied = build_tree(people.loc[people.index.repeat(20)], group="person", sample=0)
    one, other = (split_stability(model, 1).contenders[0] for model in (once, copied))
    assert one[1:5] == approx(other[1:5])
