"""The views of `treewright show`: each as lines of text, and as what it adds to the JSON."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain
from typing import Any

from treewright.engine.evaluation.gains import chosen_label, gains
from treewright.engine.evaluation.importance import permutation_importance, split_importance
from treewright.engine.evaluation.measures import classification_table, performance, roc
from treewright.engine.evaluation.segments import segments
from treewright.engine.evaluation.statistics import Statistics, variable_statistics
from treewright.engine.exchange.reopening import with_data
from treewright.engine.progress import Progress
from treewright.engine.tree.model import Model, SetName

from ..language import _, in_english, say
from .classification import classification_grid, judged
from .gains import gains_grid
from .importance import importance_grid
from .pruning import pruning_grid
from .rules import rule_texts
from .segments import segment_lines
from .statistics import statistics_grid
from .summary import set_label, sets_of
from .text import literal, number
from .tree.nodes import nodes_of
from .tree.outline import outline_grid

View = tuple[Iterable[str], dict[str, Any]]


@dataclass(frozen=True)
class ModelViews:
    """A method for each view."""

    model: Model
    progress: Progress
    set_name: SetName | None
    class_name: str | None
    node: int | None
    deciles: bool
    training_order: bool

    def tree(self) -> View:
        task = self.model.task
        label = chosen_label(task, self.class_name) if task.classes else None
        return outline_grid(nodes_of(self.model), label=label).lines(), {}

    def segments(self) -> View:
        set_name, table = self.set_name or "train", segments(self.model, self.class_name)
        rule, listed = rule_texts(self.model.shown), table.to_dicts(set_name)
        with in_english():
            for entry, leaf in zip(listed, table.leaves.tolist(), strict=True):
                entry["rule"] = rule(leaf)
        figures = {"set": set_name, "segments": listed, **table.totals()}
        return segment_lines(table, set_name), figures

    def pruning(self) -> View:
        return pruning_grid(self.model).lines(), {}

    def gains(self) -> View:
        task, set_name = self.model.task, self.set_name or "train"
        profiles = self.model.profiles(set_name)
        table = gains(profiles, self.class_name, self.training_order)
        table = table.deciles() if self.deciles else table
        title = say(set_label(self.model, set_name))
        figures: dict[str, Any] = {"set": set_name, "gains": table.to_dicts()}
        if not task.is_regression:
            name = task.classes[chosen_label(task, self.class_name)]
            auc = roc(profiles, name).auc
            figures |= {"class": name, "auc": auc}
            title = f"{literal(name)} · {title} · {_('AUC')} {number(auc)}"
        return chain([title], gains_grid(table, task.is_regression).lines()), figures

    def classification(self) -> View:
        sets = [self.set_name] if self.set_name else sets_of(self.model)
        figures: dict[str, Any] = {name: performance(self.model.profiles(name)) for name in sets}
        for name in [] if self.model.task.is_regression else sets:
            table = classification_table(self.model.profiles(name))
            figures[name] |= {"actual": table.actual, "counts": table.counts.tolist()}
        return classification_grid(judged(self.model, sets)).lines(), {"classification": figures}

    def importance(self) -> View:
        if self.set_name == "test":
            ranked = permutation_importance(with_data(self.model, self.progress), self.progress)
        else:
            ranked = split_importance(self.model)
        figures = [{**vars(item), "variable": item.variable.name} for item in ranked]
        return importance_grid(ranked).lines(), {"importance": figures}

    def statistics(self) -> View:
        model = with_data(self.model, self.progress)
        usual: list[SetName] = ["train", "test"] if model.full.test else ["train"]
        sets = {
            name: variable_statistics(model, name, self.node, self.progress)
            for name in ([self.set_name] if self.set_name else usual)
        }
        figures = {name: list(map(_statistics_dict, items)) for name, items in sets.items()}
        return statistics_grid(sets).lines(), {"statistics": figures}


def _statistics_dict(item: Statistics) -> dict[str, Any]:
    counts = dict(zip(item.variable.categories, item.counts.tolist(), strict=True))
    return vars(item) | {"variable": item.variable.name, "counts": counts}
