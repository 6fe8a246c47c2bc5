"""The formulas themselves are tested with plain loops in folds/test_held_out.py."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from treewright.engine import build_tree, load_model, new_sequence


def with_an_extreme_row(**keywords):
    x = np.arange(600) % 2
    test = pd.DataFrame({"x": x, "y": np.where(np.arange(600) == 0, 200.0, 10.0 * x)})
    return build_tree(pd.DataFrame({"x": x, "y": 10.0 * x}), numeric="y", test=test, **keywords)


def test_one_extreme_row_does_not_hide_a_much_better_tree(tmp_path):
    model = with_an_extreme_row()
    assert (model.leaves, new_sequence(model).leaves) == (2, 2)
    model.select("1se").save(tmp_path / "model.xml")
    loaded = load_model(tmp_path / "model.xml")
    assert (loaded.leaves, loaded.select("auto").leaves) == (1, 2)
    assert new_sequence(with_an_extreme_row(select="1se")).leaves == 1


def test_what_one_row_gains_is_never_clear():
    train = pd.DataFrame({"x": [0] * 30 + [1] * 10, "y": [0.0] * 30 + [100.0] * 10})
    test = pd.DataFrame({"x": [0] * 30 + [1], "y": [12.5] * 30 + [900.0]})
    model = build_tree(train, numeric="y", test=test)
    assert (model.leaves, model.select("best").leaves) == (1, 2)


@pytest.mark.parametrize("way", [{"cv": 5}, {"sample": 0.33}])
def test_a_skewed_target_keeps_its_signal_and_noise_gives_the_root(way):
    kept, collapsed, roots = [], [], []
    for seed in range(20):
        random = np.random.default_rng(seed)
        frame = pd.DataFrame(random.random((1500, 3)), columns=list("abc"))
        noise = random.lognormal(0, 1.1, len(frame))
        model = build_tree(frame.assign(y=noise + 2 * (frame.a > 0.5)), **way)
        if model.select("best").leaves > 1:
            kept.append(model.leaves > 1)
            collapsed.append(model.select("1se").leaves == 1)
        roots.append(build_tree(frame.assign(y=noise), **way).leaves == 1)
    assert all(kept) and len(kept) >= 15 and sum(collapsed) >= 8 and sum(roots) >= 19


@pytest.mark.parametrize("is_numeric", [True, False])
def test_the_standard_error_under_groups_is_how_much_the_cost_varies(is_numeric):
    def families(seed):
        random = np.random.default_rng(seed)
        family = np.repeat(np.arange(100), 10)
        x = random.integers(0, 2, 100)[family]
        y = x + random.normal(size=100)[family] + random.normal(0, 0.2, len(family))
        y = y if is_numeric else np.where(y > 0.5, "high", "low")
        return pd.DataFrame({"family": family, "x": x, "y": y})

    train, priors = families(0), {} if is_numeric else {"priors": "equal"}
    models = [
        build_tree(train, test=families(seed), group="family", select=2, **priors)
        for seed in range(1, 101)
    ]
    deviation = np.std([model.test_cost for model in models])
    assert np.mean([model.test_se for model in models]) == approx(deviation, rel=0.15)
    by_rows = build_tree(train, test=families(1), ignore="family", select=2, **priors)
    assert by_rows.test_se < deviation / 2
