"""Bands are one node with several children, wherever a tree is shown."""

import re

import pandas as pd
import pytest

from treewright.engine import build_tree, split_into_bands, split_into_groups
from treewright.engine.exchange.export.dot import dot_lines
from treewright.engine.exchange.export.rules import clauses, rule_lines
from treewright.tui.views.printouts import build_lines
from treewright.tui.views.tree.nodes import nodes_of

FRAME = pd.DataFrame(
    {"x": [*range(11), None], "kind": list("pqrpqrpqrsss"), "y": list("nnnnynynyyyn")}
)
CONDITIONS = ["x <= 2", "2 < x <= 5", "5 < x <= 8", "x > 8", "x is blank"]


@pytest.fixture(scope="module")
def model():
    root = build_tree(FRAME, sample=0, max_depth=0)
    return split_into_bands(root, 1, "x", [2, 5, 8], blanks="own")


def test_the_outline_has_one_line_for_each_band(model):
    lines = [line for line in build_lines(model) if "◆" in line]
    assert [re.split(r"\s{2,}", line.strip())[:2] for line in lines] == [
        [str(band + 2), f"{'├├├├└'[band]} ◆ {text}"] for band, text in enumerate(CONDITIONS)
    ]
    nodes = nodes_of(model)
    assert nodes.path(len(nodes) - 1) == [0, len(nodes) - 1]
    assert nodes.matching("x").tolist() == [0]
    assert nodes.branch(3, 20) == "> 2 to 5"


def test_dot_has_an_edge_from_the_node_to_each_band(model):
    text = "\n".join(dot_lines(model))
    edges = re.findall(r'(\d+) -> (\d+) \[label="(.*)"', text)
    assert edges == [("1", str(band + 2), text) for band, text in enumerate(CONDITIONS)]
    assert re.findall(r"^  (\d+) \[", text, re.MULTILINE) == list("123456")


def test_a_path_has_one_clause_for_the_bands_and_unseen_values_name_their_group(model):
    grouped = split_into_groups(model, 3, "kind", ["p", "q"])
    tree = grouped.shown
    leaf = tree.children(tree.index_of(3))[1]
    assert clauses(tree, leaf, paths=True) == ["2 < x <= 5", "kind in {q}"]
    lines = list(rule_lines(grouped, paths=True))
    assert "".join(lines).count("AND") == 3
    assert [line for line in lines if line.startswith("At ")] == [
        "At 3, a blank kind goes with kind in {p}; any other kind goes with kind in {r}."
    ]
