"""How a result was made: its data, its settings and its command. Files lose their folders."""

import shlex
from collections.abc import Iterator, Sequence
from pathlib import PureWindowsPath

from ..data.options import reading_flags
from ..files import FilePath
from ..flags import settings_flags
from ..messages import Message
from ..readable import count
from ..tree.model import Model
from ..tree.setting_kinds import OneOf
from ..tree.settings import DEFAULTS, DESCRIPTIONS
from .page import Command, FactsBlock, PageBlock, Paragraph, Section, Text

HOW_MADE = Message("How it was made")
Fact = tuple[Text, Text]
# These are told of with the data, or make no difference to the tree.
_TOLD_APART = {"target", "test", "threads"}


def file_name(path: FilePath) -> str:
    """Drop the folders, whichever way their slashes lean."""
    return PureWindowsPath(path).name


def command_blocks(words: Sequence[str]) -> list[PageBlock]:
    """Show a command, whose second word is its data."""
    if not words:
        return []
    shown = [
        file_name(word) if at == 1 or words[at - 1] == "--test" else word
        for at, word in enumerate(words)
    ]
    if shown[1].startswith("-") and shown[1] != "-":
        shown[1] = "./" + shown[1]
    introduction = Message("This command repeats it, in the folder that holds the data:")
    return [Paragraph([introduction]), Command(["treewright", *map(shlex.quote, shown)])]


def _is_resized(model: Model) -> bool:
    """Tell whether another size was selected than the settings ask for."""
    return bool(model.sequence) and model.select(model.settings.select).leaves != model.leaves


def _build_command(model: Model) -> list[str]:
    settings, origin = model.settings, model.origin
    # To the optimiser another size is another task, whose tree is no part of this one.
    if _is_resized(model) and not model.optimisation:
        settings = settings.updated(select=model.leaves)
    if origin is None:
        return ["build", "DATA", *settings_flags(settings)]
    return ["build", origin.path, *settings_flags(settings), *reading_flags(origin.options)]


def setting_facts(model: Model) -> Iterator[Fact]:
    """List the settings that differ from their defaults."""
    for name, description in DESCRIPTIONS.items():
        value, kind = getattr(model.settings, name), description.kind
        if value == DEFAULTS[name] or name in _TOLD_APART:
            continue
        if isinstance(kind, OneOf) and value in kind.labels:
            yield description.label, kind.labels[value]
        elif name == "cost":
            for actual, predicted, cost in value:
                figures = {"cost": cost, "predicted": predicted, "actual": actual}
                text = Message(
                    "{cost:g} for predicting {predicted} where it is {actual}", **figures
                )
                yield description.label, text
        elif kind.repeats and isinstance(value[0], tuple):
            yield from ((description.label, ": ".join(map(str, entry))) for entry in value)
        else:
            yield description.label, ", ".join(value) if kind.repeats else str(value)


def _data_facts(model: Model) -> Iterator[Fact]:
    tree = model.shown
    if model.origin:
        yield Message("Data"), file_name(model.origin.path)
    if model.settings.test:
        yield Message("Test file"), file_name(model.settings.test)
    yield Message("Target"), model.task.target.name
    yield Message("Training rows"), count(tree.train.rows[0])
    if tree.test is not None:
        yield Message("Test rows"), count(tree.test.rows[0])
    used, offered = len(model.needed_variables), len(model.task.variables)
    yield Message("Variables"), Message("{used:,} used of {offered:,}", used=used, offered=offered)


def making_section(model: Model) -> Section:
    facts = FactsBlock([*_data_facts(model), *setting_facts(model)])
    asides = [Message("All other settings have their defaults.")]
    if model.is_edited or (
        model.optimisation and (_is_resized(model) or not model.settings.optimise)
    ):
        asides.append(
            Message("The tree was changed afterwards, which the command does not repeat.")
        )
    if model.labels:
        asides.append(Message("Names, decisions and notes were added afterwards."))
    return Section(
        HOW_MADE, [facts, *command_blocks(_build_command(model)), Paragraph(asides, "aside")]
    )
