"""Making a pruning sequence, and choosing a tree of it."""

from collections.abc import Callable
from functools import partial

from treewright.engine.messages import Message
from treewright.engine.progress import Progress
from treewright.engine.tree.editing import new_sequence, pruned_by
from treewright.engine.tree.model import Model
from treewright.engine.tree.settings import Selection

from ....actions import Action
from ....views.pruning import chosen_row, pruning_steps
from ....views.summary import NOT_INDEPENDENT
from .base import TREE, TreePart

_size = partial(Action, menu=TREE, why_not="state.why_not_use_sequence")


class Pruning(TreePart):
    ACTIONS = (
        Action(
            "new_sequence",
            Message("New pruning sequence"),
            "r",
            menu=TREE,
            footer=Message("new sequence"),
            why_not="why_not_renew",
            keywords=Message("prune again retest recompute"),
        ),
        _size(
            "step",
            Message("Smaller tree"),
            "< ,",
            args=(1,),
            keywords=Message("simplify shrink fewer leaves size"),
        ),
        _size(
            "step",
            Message("Larger tree"),
            "> .",
            args=(-1,),
            keywords=Message("bigger deeper more leaves size"),
        ),
        _size(
            "choose",
            Message("Best tree"),
            "b",
            args=("best",),
            keywords=Message("optimal lowest cost size"),
        ),
        _size(
            "choose",
            Message("Automatic size"),
            "t",
            args=("auto",),
            keywords=Message("default recommended usual tree"),
        ),
        _size(
            "choose",
            Message("1-SE tree"),
            args=("1se",),
            keywords=Message("1se standard error simplest size"),
        ),
        Action(
            "brier",
            Message("Prune by Brier score, which ranks rows better"),
            "B",
            menu=TREE,
            panel="lift",
            footer=Message("Brier pruning"),
            why_not="why_not_switch_measure",
            checked="uses_brier",
            keywords=Message("measure cost probability"),
        ),
    )

    def _renew(self, operation: Callable[[Model, Progress], Model]) -> None:
        def done(after: Model) -> None:
            self.window.record(Message("Made a new pruning sequence."), notices=after.notices)
            self.state.go_on_with(after)
            is_flattered = after.is_edited and after.is_tested
            self.window.tell(*[NOT_INDEPENDENT] * is_flattered, *after.notices)

        self.window.compute(partial(operation, self.state.model), done)

    def why_not_renew(self) -> Message | None:
        is_current = Message("The pruning sequence is up to date.")
        return self.state.why_not_use_data() or (is_current if self.state.model.sequence else None)

    def action_new_sequence(self) -> None:
        self._renew(new_sequence)

    def action_step(self, rows: int) -> None:
        model = self.state.model
        steps = pruning_steps(model)
        self.state.choose_step(steps[min(max(chosen_row(model) + rows, 0), len(steps) - 1)])

    def action_choose(self, choice: Selection) -> None:
        self.state.choose_step(self.state.model.select(choice).step)

    def why_not_switch_measure(self) -> Message | None:
        return self.state.why_not_use_classes() or self.state.why_not_use_data()

    def uses_brier(self) -> bool:
        return not self.state.is_foreign and self.state.model.settings.pruning_measure == "brier"

    def action_brier(self) -> None:
        measure = "cost" if self.uses_brier() else "brier"
        self._renew(lambda model, progress: pruned_by(model, measure, progress))
