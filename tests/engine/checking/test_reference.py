"""What a model leads one to expect of new rows."""

import pandas as pd
import pytest

from treewright.engine import build_tree, check, label_node, segments


@pytest.mark.parametrize("decided", [False, True])
def test_a_check_does_not_act_on_a_leaf_that_only_breaks_even(decided):
    # In floats, three times 0.1 is a little more than 0.3.
    frame = pd.DataFrame({"x": [0] * 4 + [1] * 4, "y": ["yes"] * 3 + ["no"] * 5})
    profit = {"yes": 0.1, "no": -0.3}
    model = build_tree(frame, sample=0, min_parent=2, select="full", profit=profit)
    if decided:
        model = label_node(label_node(model, 2, decision="call"), 3, decision="skip")
    assert (model.leaves, segments(model).peak) == (2, 0)
    assert check(model, frame.assign(y="yes")).profit == 0
