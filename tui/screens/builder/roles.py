"""Each column's use, kind and role, as edits of the user's choices. Nothing here knows Textual."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from treewright.engine.data.choices import Choices
from treewright.engine.messages import SettingsError

from .steps import without_order

if TYPE_CHECKING:
    from treewright.engine.data.summary import VariableSummary

Names = tuple[str, ...]


class RoleEdits:
    """Knows the variables under the present choices, and gives the choices after each edit."""

    def __init__(self) -> None:
        self.choices = Choices()
        self.variables: dict[str, VariableSummary] = {}
        # Those that the engine left out by itself come back only by name.
        self._need_naming: set[str] = set()

    def follow(self, variables: Sequence["VariableSummary"], choices: Choices) -> None:
        self.variables = {variable.name: variable for variable in variables}
        self.choices = choices
        in_doubt = {v.name for v in variables if v.role == "unused" or v.is_on_trial}
        self._need_naming |= in_doubt - {*choices.ignore}
        self._need_naming |= set(choices.use)

    @property
    def target(self) -> "VariableSummary":
        return next(v for v in self.variables.values() if v.role == "target")

    def toggled(self, chosen: list["VariableSummary"]) -> Choices:
        """Leave all of these variables out, or use them all if all are out."""
        free = [variable for variable in chosen if variable.role in ("predictor", "unused")]
        if not free:
            raise SettingsError("The target and the weights cannot be left out.")
        names = [variable.name for variable in free]
        ignore, use = (_without(old, set(names)) for old in (self.choices.ignore, self.choices.use))
        if any(variable.role == "predictor" for variable in free):
            return replace(self.choices, ignore=(*ignore, *names), use=use)
        named = filter(self._need_naming.__contains__, names)
        return replace(self.choices, ignore=ignore, use=(*use, *named))

    def retyped(self, chosen: list["VariableSummary"]) -> Choices:
        """Make all of these variables categorical, or numeric if all are categorical."""
        free = [v for v in chosen if v.can_be_numeric or v.original_kind != "categorical"]
        if not free:
            raise SettingsError("{name} holds text, so it cannot be numeric.", name=chosen[0].name)
        if not (free := [variable for variable in free if variable.role != "weights"]):
            raise SettingsError("Weights are always numeric.")
        choices = self.choices
        numeric, categorical = choices.numeric, choices.categorical
        if ordered := [variable.name for variable in free if variable.kind != "categorical"]:
            numeric, categorical = _moved(ordered, numeric, categorical)
        else:
            names = [variable.name for variable in free]
            categorical, numeric = _moved(names, categorical, numeric)
            # Numbers that were given an order are numeric again without it.
            numbers = {v.name for v in free if v.original_kind != "categorical"}
            numeric, choices = _without(numeric, numbers), without_order(choices, set(names))
        return replace(choices, numeric=numeric, categorical=categorical)

    def with_target(self, name: str) -> Choices:
        # A column that only gives the present target away is as good a target as any.
        if self.variables[name].role == "unused" and not self.variables[name].may_be_target:
            raise SettingsError("{name} is not used, so it cannot be the target.", name=name)
        return replace(self.choices, target=name)

    def with_weights(self, name: str | None) -> Choices:
        # Without a name the target is the last column that is not the weights, and would move.
        target = self.target.name
        stays = self.choices.target is not None or list(self.variables)[-1] == target != name
        return replace(self.choices, weights=name, target=self.choices.target if stays else target)


def _without(names: Names, gone: set[str]) -> Names:
    return tuple(name for name in names if name not in gone)


def _moved(names: list[str], source: Names, target: Names) -> tuple[Names, Names]:
    """Take names out of the source, and add to the target those that were not in it."""
    added = _without(tuple(names), set(source))
    return _without(source, set(names)), (*target, *added)
