import numpy as np
import pandas as pd

from tests.engine.tree.brute_force import random_table
from tests.engine.tree.small_tables import notices
from tests.support import run
from treewright.engine import (
    build_tree,
)


def test_the_root_names_the_minimum_parent_size():
    model = build_tree(pd.DataFrame({"x": np.arange(8) / 2, "y": list("AAAABBBB")}))
    assert "minimum parent size, 10" in notices(model)


def test_a_root_that_a_cost_of_zero_stops_is_not_called_pure():
    model = build_tree(random_table(1, 2), cost={("A", "B"): 0}, sample=0)
    assert (model.leaves, model.shown.predicted(0)) == (1, "B")
    assert "cost of 0" in str(model.notices[-1])


def test_the_root_is_only_said_to_win_where_it_did(tmp_path):
    path, frame = tmp_path / "model.xml", random_table(1, rows=200)
    build_tree(frame).select(1).save(path)
    assert run("show", path).stderr == ""
    build_tree(frame.assign(y=np.random.default_rng(0).random(200)), select="1se").save(path)
    assert "root alone" in run("show", path).stderr
    assert run("show", path, "--select", "full").stderr == ""
