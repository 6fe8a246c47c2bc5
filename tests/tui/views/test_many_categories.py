"""What is shown of a tree costs in line with its text, however many categories there are."""

import numpy as np
import pandas as pd
import pytest

from treewright.engine import build_tree, segments
from treewright.engine.exchange.export import wording
from treewright.engine.tree.tree import Tree
from treewright.tui.themes import palette
from treewright.tui.views.segments import segments_grid
from treewright.tui.views.tree import branches
from treewright.tui.views.tree.branches import rule_text
from treewright.tui.views.tree.facts import LONGEST_LIST, node_facts
from treewright.tui.views.tree.nodes import nodes_of

SHOPS = 3000


@pytest.fixture(scope="module")
def model():
    draw = np.random.default_rng(0)
    shop, x = draw.integers(0, SHOPS, 3 * SHOPS), draw.normal(size=3 * SHOPS)
    y = draw.normal(size=SHOPS)[shop] + x + draw.normal(size=len(x)) > 0
    frame = pd.DataFrame({"shop": [f"s{number}" for number in shop], "x": x, "y": y})
    return build_tree(frame, categorical="shop", use="shop", sample=0)


def test_the_facts_of_a_node_list_some_categories_and_count_the_rest(model):
    assert len(model.shown.split(0).condition.left) > LONGEST_LIST
    for node in 0, 1:
        facts = [fact.plain for fact in node_facts(nodes_of(model), node, palette(), 60)]
        assert max(map(len, facts)) < LONGEST_LIST + 50
        assert any("shop in {" in fact and ", +" in fact for fact in facts)


def test_a_table_of_rules_unpacks_a_split_twice_and_words_only_what_it_shows(model, monkeypatch):
    tree, split, unpacked, worded = model.shown, Tree.split, [], []
    expected = [rule_text(tree, leaf) for leaf in segments(model).leaves.tolist()]
    monkeypatch.setattr(Tree, "split", lambda *given: unpacked.append(given) or split(*given))
    monkeypatch.setattr(
        branches, "quoted", lambda name: worded.append(name) or wording.quoted(name)
    )
    grid = segments_grid(segments(model))
    assert [grid.row(index)[-1] for index in range(grid.row_count)] == expected
    assert len(unpacked) <= 2 * len(tree.inner)
    assert 0 < len(worded) <= sum(rule.count(",") + 1 for rule in expected)
