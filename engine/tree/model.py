"""A finished model: the full tree, its pruning sequence, and the subtree that is selected."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal

import numpy as np
import pandas as pd

from ..arrays import Array, Floats, Integers
from ..compiling import ensure_compiled
from ..data.match.encoding import are_all_blank, encode_like
from ..data.table import Origin, Table
from ..data.variables import Variable, raw_variables
from ..files import FilePath
from ..messages import Message, ModelError
from ..progress import Progress
from ..workers import Workers
from . import kernels
from .describing.as_dicts import node_as_dict, steps_as_dicts
from .describing.distributions import Distribution, distributions_of
from .describing.labels import Label, Labels, carried_over, inherited
from .describing.money import Money
from .describing.traps import Leaks, leak_findings
from .describing.verdict import Verdict, verdict_on
from .folds.held_out import HeldOut
from .nodes.placement import BLOCK_ROWS, Placement, locate, place, used_variables
from .nodes.profiles import Profiles
from .nodes.shape import Shape
from .nodes.tallies import Tally
from .optimising.standing import Optimisation
from .outcomes import Outcomes, Remarks, Scores
from .predictor import Predictor
from .pruning.sequence import PruningSequence
from .settings import Selection, Settings
from .task import Task
from .training.dataset import Dataset
from .training.row_rules import NO_RULES, RowRules
from .tree import Tree

SetName = Literal["train", "test"]


@dataclass(frozen=True, eq=False)
class Data:
    train: Dataset
    test: Dataset | None


@dataclass(frozen=True, eq=False, kw_only=True)
class Model(Predictor):
    """A model is a full tree, its pruning sequence, and the subtree that is selected.

    It never changes: selecting and editing give another.
    """

    settings: Settings
    full: Tree
    # None from an edit until a new sequence is made.
    sequence: PruningSequence | None
    # The selected step of the sequence. None is the full tree.
    step: int | None = None
    held_out: HeldOut | None = None
    # Classes that only the test file has. The test tallies count them after the others.
    new_classes: tuple[str, ...] = ()
    # The column that `settings.weights` names.
    weights: Variable | None = None
    row_rules: RowRules = NO_RULES
    next_id: int
    is_edited: bool = False
    optimisation: Optimisation | None = None
    origin: Origin | None = None
    test_origin: Origin | None = None
    # A saved model has no rows until they are attached.
    data: Data | None = None
    notices: tuple[Message, ...] = ()
    # The predictors that all but give the target. Unlike the notices, they are saved.
    leaks: Leaks = field(default_factory=dict)
    # Names, decisions and notes, of nodes of the full tree.
    labels: Labels = field(default_factory=dict)
    # Those that a model file holds. With the rows at hand, `distributions` works them out anew.
    saved_distributions: Mapping[str, Distribution] = field(default_factory=dict)
    # What `scored_in` gives for the full tree, where a model file holds it.
    saved_scored: Tally | None = None
    _placements: dict[str, Placement] = field(default_factory=dict, init=False)

    def __repr__(self) -> str:
        return f"<Model of {self.task.target.name!r} with {self.leaves} leaves>"

    @property
    def task(self) -> Task:
        return self.full.task

    @property
    def columns(self) -> list[Variable]:
        """Give all that the model read of its training table."""
        task = self.task
        others = *filter(None, [self.weights]), *task.amounts, *self.row_rules.columns
        return raw_variables([*task.variables, task.target, *others])

    @cached_property
    def shown(self) -> Tree:
        """Give the selected tree, which is the one that predicts."""
        if self.sequence is None or self.step is None:
            return self.full
        return self.full.pruned(self.sequence.collapse <= self.step)

    @property
    def leaves(self) -> int:
        return len(self.shown.leaves)

    @property
    def least_leaf(self) -> int:
        """Give the minimum leaf size in rows, also where it was given as a share."""
        return self.settings.least_leaf(int(self.full.train.rows[0]))

    @property
    def least_parent(self) -> int:
        return self.settings.least_parent(int(self.full.train.rows[0]))

    @cached_property
    def breaches(self) -> dict[int, str]:
        """Find the selected tree's nodes that break a monotone constraint, with its variable."""
        return self.shown.breaches if self.is_edited and self.task.monotone else {}

    @property
    def leak_warnings(self) -> list[Message]:
        """Word a warning for each leak that the selected tree uses, for whoever receives it."""
        used = {variable.name for variable in self.needed_variables}
        leaks = {name: by for name, by in self.leaks.items() if name in used}
        return [
            Message(
                "{finding} Unless that is known at the time of prediction, the tree will do far "
                "worse than its figures say.",
                finding=finding,
            )
            for finding in leak_findings(leaks, self.task.target.name)
        ]

    @cached_property
    def money(self) -> Money:
        """Give the measures and the profit. It is false where there are none."""
        return Money(self.task, self.settings)

    @cached_property
    def shown_labels(self) -> Labels:
        return carried_over(self.labels, self.full, self.shown)

    def label_of(self, node: int) -> Label:
        """Give what the node at that index of the selected tree was given itself."""
        return self.shown_labels.get(int(self.shown.ids[node]), Label())

    @cached_property
    def names(self) -> Array:
        """Give each node of the selected tree its own or inherited name. Empty text is none."""
        return inherited(self.shown_labels, self.shown, "name")

    @cached_property
    def decisions(self) -> Array:
        """Give the decision of each node of the selected tree, its own or inherited."""
        return inherited(self.shown_labels, self.shown, "decision")

    @cached_property
    def leaf_decisions(self) -> list[str]:
        """Give the different decisions that leaves have, sorted."""
        return sorted(set(self.decisions[self.shown.leaves].tolist()) - {""}) if self.labels else []

    @property
    def segment_columns(self) -> dict[str, Array]:
        """Give the columns that every scorer adds, once a leaf has a name or a decision."""
        columns = {"segment": self.names, "decision": self.decisions} if self.labels else {}
        return columns if any(any(texts[self.shown.leaves]) for texts in columns.values()) else {}

    def split_branches(self) -> list[tuple[str, list[slice]]]:
        tree, variables = self.shown, self.task.variables
        return [
            (
                variables[tree.split_variable[node]].name,
                [slice(at, tree.end[at]) for at in (tree.left[node], tree.right[node])],
            )
            for node in tree.inner.tolist()
        ]

    def at_step(self, step: int | None) -> "Model":
        return replace(self, step=step)

    def select(self, choice: Selection | int) -> "Model":
        """Select a tree of the sequence.

        A number takes the largest tree with at most that many leaves.

        Without test costs, `auto`, `best` and `1se` are the full tree.
        """
        choice = self.settings.updated(select=choice).select
        if self.sequence is None:
            raise ModelError("The tree was edited. Make a new pruning sequence first.")
        if isinstance(choice, str):
            return self.at_step(self.sequence.choices.get(choice))
        if choice >= len(self.full.leaves):
            return self.at_step(None)
        return self.at_step(self.sequence.step_within(choice))

    @property
    def is_tested(self) -> bool:
        """Tell whether there are test rows, or held-out predictions that fit the selected tree."""
        return self.full.test is not None or self.held_out is not None

    @property
    def judged_set(self) -> SetName:
        """Name the rows that the tree is judged on, which are its own only if it is untested."""
        return "test" if self.is_tested else "train"

    def profiles(self, set_name: SetName) -> Profiles:
        task, tree, leaves = self.task, self.shown, self.shown.leaves
        if set_name == "test" and self.held_out:
            held_out = self.held_out.profiles(task, self.step or 0)
            if len(tree) > 1 or not task.classes or self.settings.pruning_measure == "cost":
                return held_out
            # Of two equally common classes, a fold's root takes the one that is held out less.
            return replace(held_out, prediction=tree.prediction.repeat(len(held_out.prediction)))
        observed = tree.train if set_name == "train" else tree.test
        if observed is None:
            raise ModelError("This tree has no test figures: it was built or edited without any.")
        return Profiles(
            task,
            task.classes + (self.new_classes if set_name == "test" else ()),
            tree.ids[leaves],
            tree.prediction[leaves],
            tree.probabilities[leaves],
            tree.train[leaves],
            observed[leaves],
        )

    @cached_property
    def train_cost(self) -> float:
        """Work out the cost on the training rows, or the Brier score where that prunes."""
        return self.profiles("train").cost(self.settings.pruning_measure)

    @cached_property
    def test_cost(self) -> float | None:
        return self.profiles("test").cost(self.settings.pruning_measure) if self.is_tested else None

    @cached_property
    def verdict(self) -> Verdict:
        """Judge the tree on the test or held-out rows or, without any, on the training rows."""
        verdict = verdict_on(self.profiles(self.judged_set))
        # A root ranks no row above another, although the roots of folds differ in their rates.
        return replace(verdict, auc=0.5) if self.leaves == 1 and verdict.auc >= 0 else verdict

    @property
    def test_rows_chose_size(self) -> bool:
        """Tell whether the test figures picked this tree from the sequence, which flatters them."""
        if self.optimisation and not self.step:
            return self.optimisation.budget.was_chosen
        steps = self.sequence.choices.values() if self.sequence else ()
        return self.step is not None and self.step in steps

    @property
    def test_se(self) -> float | None:
        if self.sequence is None or self.sequence.se is None:
            return None
        return float(self.sequence.se[self.step or 0])

    def dataset(self, set_name: SetName) -> Dataset:
        if self.data is None:
            raise ModelError("This needs the rows that the tree was built on. Attach its data.")
        data = self.data.train if set_name == "train" else self.data.test
        if data is None:
            raise ModelError("This tree has no test rows.")
        return data

    def placement(self, set_name: SetName) -> Placement:
        """Find where the rows of a set are in the selected tree."""
        if set_name not in self._placements:
            self._placements[set_name] = self._placed_in(self.shown, set_name)
        return self._placements[set_name]

    def rows_in(self, node: int, set_name: SetName) -> Integers:
        """Find the rows of a set that are in one node.

        Only the splits above the node are gone through, which is far quicker than all.
        """
        tree = self.shown
        above = np.array(tree.path(node)[:-1], np.int64)
        kept = np.unique([0, *tree.left[above], *tree.right[above]])
        return self._placed_in(tree.part(kept), set_name).rows_in(int(kept.searchsorted(node)))

    def _placed_in(self, shape: Shape, set_name: SetName) -> Placement:
        seed = self.settings.seed if set_name == "train" else -1
        return place(shape, self.dataset(set_name), None, seed)

    @cached_property
    def needed_variables(self) -> tuple[Variable, ...]:
        """Give the variables that the selected tree looks at, surrogates included."""
        return tuple(self.task.variables[index] for index in used_variables(self.shown))

    def distributions(self, tree: Tree) -> Mapping[str, Distribution]:
        """Tell how the variables that one of the model's trees uses were spread in training."""
        used = used_variables(tree).tolist()
        if self.data:
            return distributions_of(self.data.train, used)
        names = (self.task.variables[at].name for at in used)
        return {n: self.saved_distributions[n] for n in names if n in self.saved_distributions}

    def scored_in(self, tree: Tree) -> Tally:
        """Tally the training rows where one of the model's trees sends them when it scores.

        That is its own tally, unless blanks were imputed while it grew.
        """
        if tree.has_imputed and self.data:
            return tree.tally_of(place(tree, self.data.train), self.data.train)
        if tree.has_imputed and self.saved_scored is not None:
            return self.saved_scored[np.isin(self.full.ids, tree.ids)]
        return tree.train

    @cached_property
    def scored(self) -> Tally:
        """Give the training rows as the selected tree scores them, for money and for checks."""
        return self.scored_in(self.shown)

    def locate(
        self, columns: Sequence[Floats], row_count: int, progress: Progress | None = None
    ) -> Integers:
        """Find each row's leaf, as an index into `shown`, from the encoded `needed_variables`."""
        with Workers(self.settings.threads, progress) as workers:
            return self._locate(columns, row_count, workers)

    def _locate(self, columns: Sequence[Floats], row_count: int, workers: Workers) -> Integers:
        ensure_compiled(kernels.__name__, workers.progress)
        return locate(self.shown, self.needed_variables, columns, row_count, workers)

    @property
    def target_variable(self) -> Variable:
        return self.task.target

    @property
    def class_of_interest(self) -> int:
        return self.task.class_of_interest

    @property
    def training_variables(self) -> tuple[Variable, ...]:
        return self.task.variables

    @cached_property
    def _outcomes(self) -> Outcomes:
        tree = self.shown
        figures = tree.prediction, tree.probabilities, tree.ids, tree.node_probability, tree.shares
        return Outcomes(*figures, self.segment_columns)

    def score(self, table: Table, progress: Progress) -> Scores:
        # Starting a thread takes longer than looking through a small table.
        threads = self.settings.threads if len(table) > BLOCK_ROWS else 1
        with Workers(threads, progress) as workers:
            encoded = encode_like(table, self.needed_variables, workers)
            index = self._locate(encoded.columns, len(table), workers)
        remarks = Remarks(encoded.mismatches, rows=len(index))
        for variable, values in zip(self.needed_variables, encoded.columns, strict=True):
            if are_all_blank(values):
                remarks.empty[variable.name] = len(values)
        return Scores(self._outcomes, index, remarks)

    def predict_segment(self, data: pd.DataFrame | Table) -> pd.DataFrame:
        """Give the `segment` and the `decision` of each row's leaf. None where it has none."""
        by_node = np.column_stack([self.names, self.decisions])
        by_node[by_node == ""] = None
        scores = self._scores(data)
        values = by_node.take(scores.index, axis=0)
        return self._for_rows(data, scores, pd.DataFrame, values, columns=["segment", "decision"])

    def save(self, path: FilePath) -> None:
        """Write the model as PMML."""
        from ..exchange.model_file.save import save_model

        save_model(self, path)

    def to_dict(self) -> dict[str, Any]:
        """Give what `build --json` prints."""
        task, tree = self.task, self.shown
        return {
            "target": task.target.name,
            "task": "regression" if task.is_regression else "classification",
            "criterion": task.criterion,
            "prune_by": "cost" if task.is_regression else self.settings.pruning_measure,
            "classes": None if task.is_regression else list(task.classes),
            "priors": None if task.is_regression else task.priors.tolist(),
            "seed": self.settings.seed,
            "weights": self.settings.weights,
            "derived": dict(self.settings.derive),
            "where": self.settings.where,
            "test_where": self.settings.test_where,
            "group": self.settings.group,
            "train_rows": int(tree.train.rows[0]),
            "test_rows": int(tree.test.rows[0]) if tree.test else 0,
            "leaves": self.leaves,
            **self._verdict_as_dict(),
            "train_cost": self.train_cost,
            "test_cost": self.test_cost,
            "optimisation": self.optimisation and self.optimisation.to_dict(),
            "nodes": [
                node_as_dict(tree, node) | self.label_of(node).to_dict()
                for node in np.argsort(tree.depth, kind="stable")
            ],
            "pruning": steps_as_dicts(self.sequence) if self.sequence else [],
            "notices": [str(notice) for notice in self.notices],
        }

    def _verdict_as_dict(self) -> dict[str, float | None]:
        figures = dict(vars(self.verdict))
        if self.task.is_regression:
            figures |= {"rmse": self.verdict.error, "deviation": self.verdict.baseline}
        return {
            name: value if self.is_tested and not math.isnan(value) else None
            for name, value in figures.items()
        }
