"""Other libraries growing one tree under our stopping rules, each on all the cores it can use.

Every function returns the seconds to grow. All but one prepare their input outside the timing.
"""

import shutil
import subprocess
import tempfile
from pathlib import Path

import pandas as pd

from tests.benchmarks import timing
from tests.benchmarks.timing import seconds
from treewright.engine.workers import core_count

MIN_PARENT = 10
# Our settings for the same tree: every column is used, rows count alike, and none is held out.
FULL_TREE = {
    "use": "*",
    "sample": 0,
    "priors": "train",
    "prune_by": "cost",
    "min_parent": MIN_PARENT,
}
BOOSTERS = {"XGBoost", "LightGBM"}
HAS_RPART = shutil.which("Rscript") is not None


def repeats_for(frame):
    """Short work is upset more by whatever else the machine does."""
    return 9 if frame.size < 1e6 else 3


def is_regression(frame):
    return frame.iloc[:, -1].dtype.kind == "f"


def with_categories(frame):
    return frame.astype(dict.fromkeys(frame.select_dtypes(exclude="number"), "category"))


def as_numbers(frame):
    """Categories become their codes, which is the least work for a peer that lacks them."""
    x = (
        with_categories(frame)
        .iloc[:, :-1]
        .apply(lambda c: c.cat.codes if c.dtype == "category" else c)
    )
    y = frame.iloc[:, -1]
    return x, y if is_regression(frame) else pd.Series(pd.factorize(y)[0])


def sklearn_tree(frame):
    from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

    kind = DecisionTreeRegressor if is_regression(frame) else DecisionTreeClassifier
    return kind(min_samples_split=MIN_PARENT, random_state=0)


def scikit_learn(frame, leaves):
    x, y = as_numbers(frame)
    return seconds(lambda: sklearn_tree(frame).fit(x, y), repeats_for(frame))


def scikit_learn_one_hot(frame, leaves):
    """As its users have to give it categories. Codes would impose an order on them."""
    y = as_numbers(frame)[1]
    return seconds(lambda: sklearn_tree(frame).fit(pd.get_dummies(frame.iloc[:, :-1]), y))


def rpart_script(path, regression, folds):
    """Reads a table as `d`, and defines `grow()`. rpart's depth stops at 30."""
    return f"""
        library(rpart)
        d <- read.delim("{path}", stringsAsFactors = TRUE, na.strings = "")
        names(d)[ncol(d)] <- "y"
        grow <- function() rpart(y ~ ., d, method = "{"anova" if regression else "class"}",
            minsplit = {MIN_PARENT}, minbucket = 1, cp = 0, xval = {folds}, maxcompete = 0,
            maxsurrogate = 0)
    """


def run_r(script):
    return subprocess.run(["Rscript", "-e", script], check=True, capture_output=True).stdout


def rpart(frame, leaves, folds=0):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "table.txt"
        frame.to_csv(path, sep="\t", index=False, float_format="%.10g")
        repeats = repeats_for(frame) if frame.size < 1e6 else 1
        timed = f"cat(min(replicate({repeats}, system.time(grow())[3])))"
        return float(run_r(rpart_script(path, is_regression(frame), folds) + timed))


def ydf(frame, leaves):
    import ydf

    learner = ydf.CartLearner(
        label=frame.columns[-1],
        task=ydf.Task.REGRESSION if is_regression(frame) else ydf.Task.CLASSIFICATION,
        max_depth=200,
        # YDF's one limit is on the leaves, so it stops sooner than the others do.
        min_examples=MIN_PARENT // 2,
        validation_ratio=0.0,
        num_threads=core_count(),
    )
    columns = {
        name: column.to_numpy(str) if column.dtype == "category" else column.to_numpy()
        for name, column in with_categories(frame).items()
    }
    return seconds(lambda: learner.train(columns, verbose=0))


def xgboost(frame, leaves):
    """One exact tree on squared error, which for two classes is Gini."""
    import xgboost

    x, y = as_numbers(frame)
    settings = {
        "tree_method": "exact",
        "max_depth": 200,
        "min_child_weight": MIN_PARENT // 2,
        "eta": 1,
        "lambda": 0,
    }
    return seconds(lambda: xgboost.train(settings, xgboost.DMatrix(x, y), 1), repeats_for(frame))


def lightgbm(frame, leaves):
    """One tree with as many leaves as ours, on 255 bins, the binning included."""
    import lightgbm

    x, y = with_categories(frame).iloc[:, :-1], as_numbers(frame)[1]
    settings = {"num_leaves": min(leaves, 131_072), "min_data_in_leaf": 1, "verbose": -1}
    return seconds(lambda: lightgbm.train(settings, lightgbm.Dataset(x, y), 1), repeats_for(frame))


def able_peers(frame):
    """The boosters grow one tree for each class, so they sit out beyond two."""
    peers = {"scikit-learn": scikit_learn, "YDF": ydf}
    if len(frame.iloc[:, :-1].select_dtypes(exclude="number").columns):
        peers |= {"scikit-learn": scikit_learn_one_hot, "scikit-learn on codes": scikit_learn}
    if HAS_RPART:
        peers["rpart"] = rpart
    if is_regression(frame) or frame.iloc[:, -1].nunique() == 2:
        peers |= {"XGBoost": xgboost, "LightGBM": lightgbm}
    if not timing.is_quick:
        return peers
    # Only on a small table can scikit-learn keep up with a booster, and then on codes.
    kept = peers.keys() & BOOSTERS
    if not kept or len(frame) <= 10_000:
        kept.add("scikit-learn on codes" if "scikit-learn on codes" in peers else "scikit-learn")
    return {name: peers[name] for name in sorted(kept)}
