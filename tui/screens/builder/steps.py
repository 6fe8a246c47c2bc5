"""The steps that prepare a table, as edits of the user's choices. Nothing here knows Textual."""

from dataclasses import replace
from typing import Any, Literal, NamedTuple

from treewright.engine.data.choices import Choices, joined_line, split_line
from treewright.engine.messages import SettingsError

# Each is a field of Choices.
Setting = Literal["derive", "where", "test_where", "group", "blank", "order", "ordered"]


class PreparingStep(NamedTuple):
    """Describes one line of the Prepare tab. A step without a text is yet to be taken."""

    setting: Setting
    column: str = ""
    text: str = ""


def steps_of(choices: Choices) -> list[PreparingStep]:
    """List the steps that are taken, and an empty one of each kind that may still be."""
    blanked = dict.fromkeys(name for name, _ in choices.blank)
    return [
        *(PreparingStep("derive", *pair) for pair in choices.derive),
        PreparingStep("derive"),
        PreparingStep("where", text=choices.where or ""),
        PreparingStep("test_where", text=choices.test_where or ""),
        PreparingStep("group", choices.group or "", choices.group or ""),
        *(PreparingStep("blank", name, blanks_of(choices, name)) for name in blanked),
        PreparingStep("blank"),
        *(PreparingStep("order", *pair) for pair in choices.order),
        *(PreparingStep("ordered", name, name) for name in choices.ordered),
        PreparingStep("order"),
    ]


def blanks_of(choices: Choices, name: str) -> str:
    return joined_line(text for column, text in choices.blank if column == name)


def with_blanks(choices: Choices, name: str, line: str) -> Choices:
    others = (pair for pair in choices.blank if pair[0] != name)
    return replace(choices, blank=(*others, *((name, text) for text in split_line(line))))


def with_derived(choices: Choices, old_name: str, name: str, text: str) -> Choices:
    """Add a derived column, or change the one that had `old_name`."""
    if not name:
        raise SettingsError("A derived column needs a name.")
    if not old_name:
        return replace(choices, derive=(*choices.derive, (name, text)))
    derive = tuple((name, text) if pair[0] == old_name else pair for pair in choices.derive)
    return replace(_renamed(choices, old_name, name), derive=derive)


def _renamed(choices: Choices, old: str, new: str | None) -> Choices:
    """Let all that was chosen for a column follow it to its new name, or go with it."""
    changes: dict[str, Any] = {}
    for setting in ("target", "weights", "group"):
        changes[setting] = new if getattr(choices, setting) == old else getattr(choices, setting)
    for setting in ("ignore", "use", "categorical", "numeric", "ordered"):
        names = (new if name == old else name for name in getattr(choices, setting))
        changes[setting] = tuple(filter(None, names))
    for setting in ("order", "derive"):
        pairs = ((new if name == old else name, text) for name, text in getattr(choices, setting))
        changes[setting] = tuple(pair for pair in pairs if pair[0])
    return replace(choices, **changes)


def without_order(choices: Choices, names: set[str]) -> Choices:
    return replace(
        choices,
        ordered=tuple(name for name in choices.ordered if name not in names),
        order=tuple(pair for pair in choices.order if pair[0] not in names),
    )


def with_order(choices: Choices, name: str, order: list[str] | Literal["own", "none"]) -> Choices:
    """Order a column's categories as listed, or by their own order, or not at all."""
    categorical, numeric = (
        tuple(other for other in names if other != name)
        for names in (choices.categorical, choices.numeric)
    )
    choices = replace(without_order(choices, {name}), categorical=categorical, numeric=numeric)
    if order == "none":
        return replace(choices, categorical=(*categorical, name))
    if order == "own":
        return replace(choices, ordered=(*choices.ordered, name))
    return replace(choices, order=(*choices.order, (name, joined_line(order))))


def without(choices: Choices, step: PreparingStep) -> Choices:
    """Take a step back."""
    if step.setting == "derive":
        return _renamed(choices, step.column, None)
    if step.setting == "blank":
        return with_blanks(choices, step.column, "")
    if step.setting in ("order", "ordered"):
        return without_order(choices, {step.column})
    unset: dict[str, Any] = {step.setting: None}
    return replace(choices, **unset)
