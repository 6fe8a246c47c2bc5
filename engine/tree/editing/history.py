"""Undo, redo and stored trees."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from ...messages import Message, ModelError
from ..describing.labels import Labels
from ..model import Model
from ..tree import Tree


@dataclass(frozen=True)
class _Patch:
    """All that an edit changed. Whole trees would fill the memory in a long run of edits."""

    node_id: int
    branch: Tree
    next_id: int
    notices: tuple[Message, ...]
    labels: Labels

    @staticmethod
    def of(model: Model, node_id: int) -> "_Patch":
        branch = model.full.branch(model.full.index_of(node_id))
        return _Patch(node_id, branch, model.next_id, model.notices, model.labels)

    def applied_to(self, model: Model) -> Model:
        tree = model.full.grafted(model.full.index_of(self.node_id), self.branch)
        return replace(
            model, full=tree, next_id=self.next_id, notices=self.notices, labels=self.labels
        )


def _is_plain(model: Model) -> bool:
    """Tell whether an edit of the model would change nothing that a patch does not hold."""
    return model.sequence is None and model.is_edited and model.optimisation is None


def _sources(model: Model) -> list[object]:
    """List what a model's data comes from: its files, and the columns of money among theirs."""
    files = (one and (one.fingerprint, one.options) for one in (model.origin, model.test_origin))
    return [*files, *(variable.name for variable in model.task.amounts)]


class History:
    """The current model, with the way back to every earlier one."""

    def __init__(self, model: Model) -> None:
        self.current = model
        self.stored: dict[str, Model] = {}
        self._past: list[Model | _Patch] = []
        self._future: list[Model | _Patch] = []

    def edit(
        self, operation: Callable[..., Model], node_id: int, *more: Any, **named: Any
    ) -> Model:
        """Call `operation(current, node_id, ...)`, such as `prune_node`, and keep its result."""
        before = self.current
        after = operation(before, node_id, *more, **named)
        is_plain = _is_plain(before) and _is_plain(after)
        self._advance(after, _Patch.of(before, node_id) if is_plain else replace(before))
        return after

    def push(self, model: Model) -> None:
        """Go on with any other model, such as another step of the sequence."""
        # A copy, which leaves behind what the model had cached.
        self._advance(model, replace(self.current))

    def _advance(self, model: Model, way_back: Model | _Patch) -> None:
        self._past.append(way_back)
        self._future.clear()
        self.current = model

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    def undo(self) -> Model:
        if not self._past:
            raise ModelError("There is nothing to undo.")
        return self._travel(self._past, self._future)

    def redo(self) -> Model:
        if not self._future:
            raise ModelError("There is nothing to redo.")
        return self._travel(self._future, self._past)

    def _travel(self, source: list[Model | _Patch], sink: list[Model | _Patch]) -> Model:
        entry = source.pop()
        if isinstance(entry, _Patch):
            sink.append(_Patch.of(self.current, entry.node_id))
            self.current = entry.applied_to(self.current)
        else:
            sink.append(replace(self.current))
            self.current = self._with_data(entry)
        return self.current

    def _with_data(self, model: Model) -> Model:
        """Give the data to a tree from before it was attached."""
        now = self.current
        if now.data is None or model.data or _sources(model) != _sources(now):
            return model
        return replace(model, data=now.data, origin=now.origin, test_origin=now.test_origin)

    def store(self, name: str) -> None:
        self.stored[name] = replace(self.current)

    def switch(self, name: str) -> Model:
        """Go on with a stored tree. This can be undone too."""
        if name not in self.stored:
            raise ModelError("No tree is stored as {name}.", name=name)
        self.push(self._with_data(replace(self.stored[name])))
        return self.current
