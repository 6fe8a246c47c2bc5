"""Making the branch for splits that a person chose: one cut, bands, groups, or another branch.

Size limits and monotone constraints do not stop them. The new model's notices say what they break.
"""

from dataclasses import replace

import numpy as np

from ...arrays import Integers
from ...data.table import listing
from ...messages import Message, ModelError
from ...workers import Workers
from ..bands.chain import Bands, as_splits, chain_shape
from ..growth.growing import Plan
from ..kernels.records import UNKNOWN
from ..model import Model
from ..nodes.placement import place
from ..nodes.shape import Shape
from ..nodes.splits import Split
from ..settings import DEPTH_LIMIT
from ..tree import Tree
from .branches import NO_VARIABLES, NodeRows, edited, grown_branch


def split_branch(
    model: Model, node: int, rows: NodeRows, split: Split | Bands, workers: Workers
) -> Tree:
    """Make the node with the children that the split gives it."""
    splits = as_splits(split, model, rows[0]) if isinstance(split, Bands) else [split]
    shape = chain_shape(splits, model.task)
    ids = np.full(len(shape), -1)
    branch = _tallied(model, node, rows, shape, ids, workers)
    if not branch.train.rows.all():
        raise ModelError("That split would leave one side without training rows.")
    return branch


def _tallied(
    model: Model, node: int, rows: NodeRows, shape: Shape, ids: Integers, workers: Workers
) -> Tree:
    """Send the node's rows through these splits, and give those that lack one a way with blanks."""
    if model.shown.depth[node] + shape.depth.max() > DEPTH_LIMIT:
        raise ModelError("A tree is at most {depth} levels deep.", depth=DEPTH_LIMIT)
    is_open = shape.conditions.records["blank_side"][shape.conditions.firsts] == UNKNOWN
    variables = None if model.settings.missing == "surrogate" and is_open.any() else NO_VARIABLES
    ids = np.append(model.shown.ids[node], ids[1:])
    return grown_branch(model, rows, Plan.below(shape, 0), variables, ids, workers)


def refitted(
    model: Model, node: int, rows: NodeRows, shape: Shape, ids: Integers, workers: Workers
) -> Tree:
    """Give the node splits that were made for other rows, less those that part none of its own."""
    sizes = place(shape, model.dataset("train"), rows[0], model.settings.seed).size
    while True:
        kept, shape = shape.contracted(sizes > 0)
        ids = ids[kept]
        if model.settings.missing == "surrogate":
            shape = _without_surrogates(shape)
        branch = _tallied(model, node, rows, shape, ids, workers)
        # New surrogates may send the last rows of a leaf elsewhere.
        shape, sizes = branch, branch.train.rows
        if sizes.all():
            return branch


def _without_surrogates(shape: Shape) -> Shape:
    """Take away the surrogates, so that their splits get new ones from the new rows."""
    records, splits = shape.conditions.records, shape.conditions.take(shape.conditions.firsts)
    had_some = np.isin(splits.records["node"], records["node"][records["is_surrogate"]])
    splits.records["blank_side"][had_some] = UNKNOWN
    return Shape(shape.end, splits)


def with_old_branches(
    model: Model, node: int, rows: NodeRows, stump: Tree, workers: Workers
) -> Tree:
    """Give each new child the branch of an old one."""
    old = model.shown.branch(node)
    heirs, donors = stump.children(0), old.children(0)
    if len(heirs) != len(donors):
        # Each takes the branch that most of its rows were in.
        train, seed = model.dataset("train"), model.settings.seed
        before, now = (place(shape, train, rows[0], seed) for shape in (old, stump))
        was_in = np.zeros(len(train), np.uint8)
        for number, donor in enumerate(donors):
            was_in[before.rows_in(donor)] = number
        donors = [donors[np.bincount(was_in[now.rows_in(heir)]).argmax()] for heir in heirs]
    shape: Shape = stump
    ids = np.full(len(stump), -1)
    for number in reversed(range(len(heirs))):
        heir, branch = heirs[number], old.branch(donors[number])
        # Where two children take the same branch, the first keeps its ids.
        own = np.where(donors[number] in donors[:number], -1, branch.ids)
        shape = shape.with_branch(heir, branch)
        ids = np.concatenate([ids[:heir], own, ids[heir + 1 :]])
    return refitted(model, node, rows, shape, ids, workers)


def broken_limit(model: Model, node: int) -> Message | None:
    """Say which limit a node of the selected tree breaks, as only one made by hand can."""
    rows = int(model.shown.train.rows[node])
    if node in model.breaches:
        return Message("Its split is not monotone in {name}.", name=model.breaches[node])
    if node and model.shown.is_leaf[node] and rows < model.least_leaf:
        return Message("It is below the minimum leaf size, {size:,}.", size=model.least_leaf)
    return None


def with_hand_branch(model: Model, node: int, branch: Tree) -> Model:
    """Put the branch in the node's place, with notices of the limits that this breaks."""
    result, notices = edited(model, model.shown.grafted(node, branch)), []
    sizes = branch.train.rows[branch.leaves]
    if len(small := sizes[sizes < model.least_leaf]):
        notices.append(
            Message(
                "Below the minimum leaf size of {least:,} rows: {sizes}.",
                least=model.least_leaf,
                sizes=listing([str(size) for size in small]),
            )
        )
    tree, before = result.shown, {(model.shown.ids[at], n) for at, n in model.breaches.items()}
    names = (
        name
        for at, name in result.breaches.items()
        if (tree.ids[at], name) not in before or node <= at < tree.end[node]
    )
    notices += [
        Message("With this split the tree is not monotone in {name}.", name=name)
        for name in dict.fromkeys(names)
    ]
    return replace(result, notices=tuple(notices))
