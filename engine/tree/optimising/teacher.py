"""The teacher: gradient boosting of the engine's own trees."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...arrays import Flags, Floats
from ...compiling import ensure_compiled
from ...messages import Message
from ...workers import Workers
from .. import kernels as tree_kernels
from ..growth.blanks import settle_open_sides
from ..growth.growing import Plan, grow
from ..nodes.placement import place
from ..nodes.shape import Shape
from ..settings import Settings
from ..training.dataset import Dataset
from ..training.sampling import assign_folds, most_folds
from . import kernels
from .stand_ins import (
    add_leaf_values,
    fresh_copy,
    node_sums,
    plain_workspace,
    refuse_without_room,
    retarget,
    with_target,
)

# Each member leaves out one part of the rows.
PARTS = 5
# The members together learn from about this many rows, so a large table has fewer members.
MEMBER_ROWS = 20_000
# Of a larger table, the teacher sees a sample.
MOST_ROWS = 200_000

RATE, VARIABLE_SHARE, DEPTH, LEAST_LEAF = 0.15, 0.5, 5, 10
# With fewer variables to a tree, a narrow table would lose its interactions.
FEWEST_VARIABLES = 3
# A variable with more unordered categories fits noise more easily, so fewer trees get to use it.
FEW_CATEGORIES = 8
# A leaf's step shrinks as if the leaf had this much more weight, with nothing to learn.
RIDGE = 3.0
ROUNDS_AT_ONCE, PATIENCE, MOST_ROUNDS = 5, 15, 150
# The teacher has to beat a constant by this many standard errors, on rows that it did not see.
EVIDENCE = 2.0


@dataclass(frozen=True)
class Round:
    """This is one small tree, and what each of its nodes adds to a row's scores."""

    shape: Shape
    steps: Floats

    def add_to(self, scores: Floats, data: Dataset) -> None:
        add_leaf_values(self.shape, place(self.shape, data), self.steps, scores)


@dataclass(frozen=True)
class Teacher:
    """A teacher averages its members, which are boosted models. Without rounds it is a constant."""

    # The scores before the first round: the target's mean, or the logarithms of the class shares.
    start: Floats
    members: Sequence[Sequence[Round]]

    @property
    def knows_nothing(self) -> bool:
        return not self.members[0]

    def predict(self, data: Dataset, workers: Workers) -> Floats:
        """Give each class's probability, or in one line the target's value, by [class, row]."""

        def of_member(rounds: Sequence[Round]) -> Floats:
            scores = np.repeat(self.start[:, None], len(data), axis=1)
            for one in rounds:
                workers.progress.check()
                one.add_to(scores, data)
            return _predictions(scores)

        predictions: Floats = np.mean(workers.map(of_member, self.members), axis=0)
        return predictions


def outcomes_of(data: Dataset) -> Floats:
    """Give the rows' own targets in the form of a teacher's predictions."""
    if not data.class_count:
        return data.target[None, :]
    outcomes: Floats = np.equal.outer(np.arange(data.class_count), data.target).astype(np.float64)
    return outcomes


def train_teacher(data: Dataset, seed: int, workers: Workers) -> Teacher:
    """Boost each member on all parts of the rows but one, until those parts stop gaining."""
    for package in (tree_kernels, kernels):
        ensure_compiled(package.__name__, workers.progress)
    if len(data) > MOST_ROWS:
        data = data.take(np.sort(np.random.default_rng(seed).permutation(len(data))[:MOST_ROWS]))
    refuse_without_room(len(data), data)
    mean = np.average(outcomes_of(data), axis=1, weights=data.weights)
    start = np.log(np.maximum(mean, 1e-12)) if data.class_count else mean
    if len(data) < PARTS:
        return Teacher(start, [[]])
    # The parts only teach, and test nothing, so with too few groups they may part those.
    groups = data.groups if most_folds(len(data), data.groups) >= PARTS else None
    part = assign_folds(data.target_variable, data.target, PARTS, "stratified", seed, groups)
    count = min(max(MEMBER_ROWS // len(data), 1), PARTS)
    # A lone member shares its search among the threads instead.
    own = workers.quiet() if count == 1 else workers.alone()
    members = [_Member(data, part == index, start, (seed, index), own) for index in range(count)]

    def held_out_losses(rounds: int) -> Floats:
        return np.concatenate([member.held_out_losses(rounds) for member in members])

    losses, best = [float(held_out_losses(0).sum())], 0
    # One tree serves all classes, so more classes take more rounds.
    most = MOST_ROUNDS * math.sqrt(max(data.class_count / 2, 1))
    while (done := len(losses) - 1) < min(most, best + PATIENCE):
        workers.progress.report(Message("Training the teacher"), done / most)
        losses += np.sum(workers.map(_Member.advance, members), axis=0).tolist()
        best = int(np.argmin(losses))
    gains = held_out_losses(0) - held_out_losses(best)
    if groups is not None:
        held = np.concatenate([groups[part == index] for index in range(count)])
        gains = np.bincount(np.unique(held, return_inverse=True)[1], gains).astype(np.float64)
    is_real = gains.sum() > EVIDENCE * gains.std() * math.sqrt(len(gains))
    return Teacher(start, [member.rounds[: best if is_real else 0] for member in members])


def _predictions(scores: Floats) -> Floats:
    """Turn the scores of classes into probabilities. One line of scores is the prediction."""
    if len(scores) == 1:
        return scores
    odds = np.exp(scores - scores.max(axis=0))
    probabilities: Floats = odds / odds.sum(axis=0)
    return probabilities


class _Member:
    """This is one boosted model while it learns."""

    def __init__(
        self, data: Dataset, is_held: Flags, start: Floats, seed: Sequence[int], workers: Workers
    ) -> None:
        self.rounds: list[Round] = []
        self._random, self._start = np.random.default_rng(seed), start
        own, self._held = data.take(np.flatnonzero(~is_held)), data.take(np.flatnonzero(is_held))
        self._outcomes, self._held_outcomes = outcomes_of(own), outcomes_of(self._held)
        self._scores = np.repeat(start[:, None], len(own), axis=1)
        self._held_scores = np.repeat(start[:, None], len(self._held), axis=1)
        self._weights = own.weights / own.weights.mean()
        categories = np.array([len(variable.categories) for variable in own.variables])
        self._handicaps = np.maximum(own.source.is_categorical * categories / FEW_CATEGORIES, 1)
        depth = max(DEPTH, round(math.log(len(own), 4) - 1))
        limits = Settings(
            min_parent=2, min_leaf=min(LEAST_LEAF, len(own) // 20 + 1), max_depth=depth
        )
        self._space = plain_workspace(with_target(own, own.target, self._weights), limits, workers)

    def advance(self) -> list[float]:
        """Add some rounds, and return the held-out loss after each."""
        losses = []
        for _ in range(ROUNDS_AT_ONCE):
            self.rounds.append(self._next_round())
            self.rounds[-1].add_to(self._held_scores, self._held)
            losses.append(float(self._losses(_predictions(self._held_scores)).sum()))
        return losses

    def held_out_losses(self, rounds: int) -> Floats:
        """Work out each held-out row's loss after so many rounds."""
        so_far = Teacher(self._start, [self.rounds[:rounds]])
        return self._losses(so_far.predict(self._held, self._space.workers))

    def _losses(self, predictions: Floats) -> Floats:
        errors = np.square(self._held_outcomes - predictions).sum(axis=0)
        losses: Floats = self._held.weights * errors
        return losses

    def _next_round(self) -> Round:
        """Grow a tree on the residuals, with some of the variables and random weights."""
        random, weights, variables = self._random, self._weights, self._space.data.variables
        predictions = _predictions(self._scores)
        residuals, classes = self._outcomes - predictions, len(predictions)
        # The tree follows the residuals of one class, drawn by their size.
        sizes = (np.square(residuals) * weights).sum(axis=1) + 1e-300
        followed = residuals[random.choice(classes, p=sizes / sizes.sum())]
        turns = random.random(len(variables)) * self._handicaps
        lists = turns.argsort()[: max(math.ceil(len(variables) * VARIABLE_SHARE), FEWEST_VARIABLES)]
        space = fresh_copy(self._space, self._space.workers, lists)
        retarget(space, followed, weights * random.exponential(size=len(weights)))
        growth = grow(space, Plan.from_scratch())
        shape, placement = growth.shape, growth.placement
        settle_open_sides(shape, placement.size.astype(np.float64), variables)

        # Every class takes Newton's step in every leaf.
        curvature = np.ones_like(predictions)
        if classes > 1:
            curvature = predictions * (1 - predictions) * (classes / (classes - 1))
        pull, weight = (node_sums(shape, placement, x * weights) for x in (residuals, curvature))
        steps = RATE * pull / (weight + RIDGE)
        add_leaf_values(shape, placement, steps, self._scores)
        return Round(shape, steps)
