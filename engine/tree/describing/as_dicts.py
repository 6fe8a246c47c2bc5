"""Nodes and pruning steps as the JSON of `build` and `show` gives them."""

import math
from typing import Any

from ..nodes.splits import Threshold
from ..pruning.sequence import PruningSequence
from ..tree import Tree


def node_as_dict(tree: Tree, node: int) -> dict[str, Any]:
    entry: dict[str, Any] = {
        "id": int(tree.ids[node]),
        "rows": int(tree.train.rows[node]),
        "prediction": tree.predicted(node),
    }
    if not tree.task.is_regression:
        entry["counts"] = tree.train.counts[node].tolist()
        entry["probabilities"] = tree.probabilities[node].tolist()
    if tree.is_smoothed[node]:
        entry["smoothed"] = True
        if tree.task.is_regression:
            entry["mean"] = float(tree.train.mean[node])
    if split := tree.split(node):
        entry |= {
            "left": int(tree.ids[tree.left[node]]),
            "right": int(tree.ids[tree.right[node]]),
            **_condition_as_dict(split.condition),
            "improvement": split.improvement,
            "missing": "left" if split.missing_go_to_left else "right",
            "approximate": split.is_approximate,
            "manual": split.is_manual,
            "continues": split.continues,
        }
        if split.surrogates:
            entry["surrogates"] = [
                {**_condition_as_dict(surrogate.condition), "agreement": surrogate.agreement}
                for surrogate in split.surrogates
            ]
    return entry


def _condition_as_dict(condition: Any) -> dict[str, Any]:
    if not isinstance(condition, Threshold):
        return {"variable": condition.variable, "categories": list(condition.left)}
    cut = condition.cut if math.isfinite(condition.cut) else None
    direction = {} if condition.low_goes_left else {"reversed": True}
    return {"variable": condition.variable, "threshold": cut, **direction}


def steps_as_dicts(sequence: PruningSequence) -> list[dict[str, Any]]:
    names = ("leaves", "alpha", "train_cost", "test_cost", "se")
    columns = (getattr(sequence, name) for name in names)
    lists = ([None] * len(sequence) if column is None else column.tolist() for column in columns)
    return [dict(zip(names, step, strict=True)) for step in zip(*lists, strict=True)]
