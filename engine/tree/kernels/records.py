"""The layout of the memory that the kernels work on. The package's docstring has the glossary."""

from collections.abc import Callable
from typing import NamedTuple, cast

import numpy as np

from ...arrays import Array, Flags, Floats, Integers

GINI, SYMGINI, ENTROPY, TWOING, VARIANCE = range(5)
RIGHT, LEFT, UNKNOWN = range(3)

HALF = np.uint64(32)
LOW_HALF = np.uint64(0xFFFFFFFF)
POSITION = np.uint64(0x7FFFFFFF)
FLAG_BIT = np.uint64(31)
BLANK_RANK = LOW_HALF
# Unsigned indices spare the hot loops a check for negative ones.
ZERO, ONE = np.uint64(0), np.uint64(1)
# Numba compiles a callee once more for an argument that starts as a constant. This hides one.
integer = cast(Callable[[int], int], np.int64)

BLOCK = 16
WIDTH = np.uint64(BLOCK)

# Improvements this close, as a share of the node's weighted impurity, are equal.
TOLERANCE = 1e-10
# The score to beat is multiplied by this before a bound is compared with it. The margin is far
# wider than a bound's rounding error, so rounding never hides a better cut.
ROUNDING_MARGIN = 1 - 1e-9

# A node while it grows.
SPAN = np.dtype(
    [
        ("start", "i8"),
        ("size", "i8"),
        ("stat_count", "i8"),
        ("impurity", "f8"),
        # Under monotone constraints, every rate in the node's branch lies between these bounds.
        ("rate", "f8"),
        ("low", "f8"),
        ("high", "f8"),
        # How many levels lie between the node and the greatest depth.
        ("levels", "i8"),
        # An open node may still be split: it is impure, large enough, and has levels to go.
        ("is_open", "?"),
    ],
    align=True,
)

# One of a node's stats.
STAT = np.dtype(
    [
        ("label", "i8"),
        ("factor", "f8"),
        # Sums over the node, over the rows that the search considers, over the blanks, and over
        # the rows on the left of the split at hand.
        ("in_node", "f8"),
        ("total", "f8"),
        ("blank", "f8"),
        ("left", "f8"),
        # The weight of this stat's squared residual in the bound.
        ("bound_weight", "f8"),
        # This holds `left` while a scan probes the cuts ahead.
        ("saved_left", "f8"),
    ],
    align=True,
)

# A node's conditions follow each other: its split, then the surrogates, best first.
CONDITION = np.dtype(
    [
        ("node", "i8"),
        ("variable", "i8"),
        # The improvement of a split, or the agreement of a surrogate.
        ("score", "f8"),
        # NaN for a categorical variable.
        ("threshold", "f8"),
        # The categories that the node saw, in a pool of codes, each as 2 * category + side.
        ("first_code", "i8"),
        ("code_count", "i8"),
        # The side of values above the threshold, or of categories that the node did not see.
        ("other_side", "u1"),
        ("blank_side", "u1"),
        ("is_surrogate", "?"),
        # Training rows that are blank draw their side.
        ("is_imputed", "?"),
        ("is_approximate", "?"),
        ("is_manual", "?"),
        # The split is a later one in a chain, which counts as one split with several children.
        ("continues", "?"),
        # The last two only describe a split, and are filled in when the tree is tallied: whether
        # the node's training rows had blanks, and how many of the last codes they did not have.
        ("had_blanks", "?"),
        ("absent_count", "i4"),
    ],
    align=True,
)

# The rows of one category in a node.
GROUP = np.dtype([("entry", "i8"), ("rows", "i8"), ("mass", "f8"), ("side", "i8"), ("best", "i8")])


class Objective(NamedTuple):
    """This says what makes a split good, and which splits are allowed."""

    criterion: int
    factors: Floats
    # For symmetric Gini: the symmetric part of the costs, and a bound on its curvature.
    costs: Floats
    curvature: float
    min_parent: int
    min_leaf: int
    learns_blanks: bool
    counts_flags: bool
    is_monotone: bool


class RowData(NamedTuple):
    """These arrays hold the data by row, and no kernel changes them."""

    values: Floats
    target: Floats
    weights: Floats
    is_categorical: Flags
    is_weighted: bool


class Work(NamedTuple):
    """These are the arrays that spans point into."""

    # The variable of each list.
    variables: Integers
    lists: Array
    rows: Array
    contributions: Floats
    sides: Array
    # Twice a row's position in its child, plus its side.
    moves: Array
    # The labels and the sums of each node's stats, from the start of its span.
    labels: Array
    sums: Floats


class Scratch(NamedTuple):
    """Each thread has one of these to work in."""

    stats: Array
    groups: Array
    group_sums: Floats
    order: Array
    # For each block: the sums of both contributions, and of the second's absolute value.
    blocks: Floats
    # Two numbers for each class.
    by_class: Floats
    # 1 for the categories that do not take a condition's other side. All zero between uses.
    by_category: Array
    # The nodes of a branch that have yet to be split: at most one for each level, and one more.
    waiting: Integers
