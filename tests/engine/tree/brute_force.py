"""CART as the textbook states it, slowly and with none of the engine's code."""

from itertools import combinations, pairwise

import numpy as np
import pandas as pd


def random_table(seed, classes=None, rows=None):
    """Small and awkward: ties, blanks, a repeated column, and weights."""
    random = np.random.default_rng(seed)
    rows = rows or int(random.integers(12, 50))
    frame = pd.DataFrame(
        {
            "few": random.integers(0, 4, rows).astype(float),
            "many": random.normal(size=rows).round(1 if rows < 300 else 2),
            "colour": random.choice(list("abcde"), rows).astype(object),
            "shape": random.choice(list("pq"), rows).astype(object),
        }
    )
    signal = frame.few / 2 + frame.many + frame.colour.isin(["a", "d"]) + random.normal(size=rows)
    for name in frame.columns:
        frame.loc[random.random(rows) < random.choice([0, 0.25]), name] = np.nan
    frame["mirror"] = -frame.many
    frame["w"] = random.integers(1, 4, rows).astype(float)
    if classes:
        shuffled = signal.rank(method="first") + random.choice([0, rows // 3], rows)
        frame["y"] = ["ABCDEF"[int(rank) * classes // (rows + 1) % classes] for rank in shuffled]
        frame.loc[: classes - 1, "y"] = list("ABCDEF"[:classes])
    else:
        frame["y"] = signal.round(1)
    return frame


def random_problem(seed, rows=None):
    """A table, and settings that combine criterion, priors, costs, weights and limits."""
    random = np.random.default_rng([seed, 1])
    criterion = ["gini", "entropy", "twoing", "symgini", "variance"][seed % 5]
    classes = 0 if criterion == "variance" else int(random.integers(2, 5))
    settings = {
        "criterion": criterion,
        "sample": 0,
        "min_parent": int(random.choice([2, 2, 6])),
        "min_leaf": int(random.choice([1, 1, 2, 4])),
        **({"weights": "w"} if random.random() < 0.5 else {"ignore": "w"}),
    }
    names = "ABCDEF"[:classes]
    if classes and random.random() < 0.5:
        settings["prior"] = dict(zip(names, random.dirichlet([4] * classes), strict=True))
    elif classes:
        settings["priors"] = str(random.choice(["equal", "train", "mix"]))
    if classes and random.random() < 0.7:
        pairs = [(a, b) for a in names for b in names if a != b]
        settings["cost"] = {pair: float(random.choice([0.5, 1, 2, 9])) for pair in pairs}
    return random_table(seed, classes, rows), settings


class Textbook:
    def __init__(self, frame, settings):
        self.frame, self.settings = frame, settings
        self.criterion = settings["criterion"]
        self.weights = frame.w.to_numpy() if "weights" in settings else np.ones(len(frame))
        self.predictors = [name for name in frame.columns if name not in ("w", "y")]
        self.y = frame.y.to_numpy()
        if self.criterion == "variance":
            return
        self.classes = sorted(set(self.y))
        self.member = np.array([self.y == name for name in self.classes])
        self.totals = self.member @ self.weights
        equal, train = np.full(len(self.classes), 1 / len(self.classes)), self.totals
        kinds = {"equal": equal, "train": train, "mix": equal + train / train.sum()}
        priors = kinds[settings.get("priors", "train")]
        if "prior" in settings:
            priors = np.array([settings["prior"][name] for name in self.classes])
        self.priors = priors / priors.sum()
        given = settings.get("cost", {})
        self.costs = np.array(
            [[given.get((a, p), float(a != p)) for p in self.classes] for a in self.classes]
        )
        altered = self.priors * (1 if self.criterion == "symgini" else self.costs.sum(axis=1))
        self.altered = altered / altered.sum()

    def joint(self, rows, priors):
        return priors * (self.member @ (self.weights * rows)) / self.totals

    def weighted_impurity(self, rows):
        if self.criterion == "variance":
            y, weights = self.y[rows], self.weights[rows]
            return weights @ (y - np.average(y, weights=weights)) ** 2 / self.weights.sum()
        joint = self.joint(rows, self.altered)
        p = joint / joint.sum()
        if self.criterion == "entropy":
            return -joint.sum() * (p[p > 0] @ np.log2(p[p > 0]))
        return joint.sum() * (p @ self.costs @ p if self.criterion == "symgini" else 1 - p @ p)

    def improvement(self, left, right):
        if self.criterion != "twoing":
            parts = self.weighted_impurity(left) + self.weighted_impurity(right)
            return self.weighted_impurity(left | right) - parts
        a, b = self.joint(left, self.altered), self.joint(right, self.altered)
        node = a.sum() + b.sum()
        return a.sum() * b.sum() / node / 4 * np.abs(a / a.sum() - b / b.sum()).sum() ** 2

    def partitions(self, rows, name, learn=True):
        """Every allowed (left, right) of a variable."""
        column = self.frame[name]
        blank, values = rows & column.isna().to_numpy(), sorted(set(column[rows].dropna()))
        if name in ("colour", "shape"):
            sets = (s for size in range(len(values)) for s in combinations(values, size + 1))
            lefts = [column.isin(chosen).to_numpy() for chosen in sets]
        else:
            lefts = [(column <= value).to_numpy() for value in values]
        for left in (rows & left for left in lefts):
            right = rows & ~left & ~blank
            for pair in (
                [(left, right | blank), (left | blank, right)] if learn else [(left, right)]
            ):
                if min(pair[0].sum(), pair[1].sum()) >= self.settings.get("min_leaf", 1):
                    yield pair

    def best_by_variable(self, rows, learn=True):
        return {
            name: max((self.improvement(*p) for p in self.partitions(rows, name, learn)), default=0)
            for name in self.predictors
        }

    def risk(self, rows, measure="cost"):
        if self.criterion == "variance":
            return self.weighted_impurity(rows)
        joint = self.joint(rows, self.priors)
        if measure == "brier":
            return (joint.sum() - joint @ joint / joint.sum()) / (2 if len(joint) == 2 else 1)
        return (joint @ self.costs).min()

    def best_agreement(self, left, right, name):
        """Of any surrogate on a variable, as a share of the rows on the two sides."""
        column, rows = self.frame[name], left | right
        values = sorted(set(column[rows].dropna()))
        if name in ("colour", "shape"):
            groups = [(column == value).to_numpy() for value in values]
            agreed = sum(max(self.weights @ (g & left), self.weights @ (g & right)) for g in groups)
        else:
            sides = [
                ((column <= a).to_numpy(), (column >= b).to_numpy()) for a, b in pairwise(values)
            ]
            sides += [side[::-1] for side in sides]
            agreed = max((self.weights @ (a & left | b & right) for a, b in sides), default=0)
        return agreed / (self.weights @ rows)


def answers(frame, condition):
    """The rows that a condition sends left, and those it sends right. Blanks are in neither."""
    column = frame[condition.variable]
    if hasattr(condition, "cut"):
        left = (column <= condition.cut) == condition.low_goes_left
    else:
        left = column.isin(condition.left)
    known = column.notna().to_numpy()
    return left.to_numpy() & known, ~left.to_numpy() & known


def rows_by_node(tree, frame):
    """Route the rows by reading the splits."""
    rows = {0: np.ones(len(frame), bool)}
    for node in tree.inner:
        split = tree.split(node)
        goes_left = np.full(len(frame), split.missing_go_to_left)
        for condition in reversed([split.condition, *(s.condition for s in split.surrogates)]):
            left, right = answers(frame, condition)
            goes_left = (goes_left | left) & ~right
        rows[tree.left[node]], rows[tree.right[node]] = (
            rows[node] & goes_left,
            rows[node] & ~goes_left,
        )
    return rows


def least_penalised(tree, risks, alpha):
    """The cost and leaves of the smallest subtree that minimises cost + alpha * leaves."""
    best = {}
    for node in reversed(range(len(tree))):
        best[node] = (risks[node], 1)
        if not tree.is_leaf[node]:
            cost, leaves = np.add(best[tree.left[node]], best[tree.right[node]])
            if cost + alpha * leaves < risks[node] + alpha - 1e-11:
                best[node] = (cost, leaves)
    return best[0]
