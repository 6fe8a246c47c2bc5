"""From any settings back to the flags that give them, for the Console and for reports."""

from dataclasses import fields
from typing import Any

# A flag is named after its setting, unless Python reserves the word.
FLAG_NAMES = {"class_of_interest": "class"}


def flag_of(name: str) -> str:
    return "--" + FLAG_NAMES.get(name, name).replace("_", "-")


def settings_flags(settings: Any, **instead: object) -> list[str]:
    """Give the arguments for a dataclass of settings, not yet quoted for a shell.

    Defaults are left out. `instead` has the values that a flag spells in another way.
    """
    flags: list[str] = []
    for field in fields(settings):
        flag, value = flag_of(field.name), instead.get(field.name, getattr(settings, field.name))
        if value == field.default:
            continue
        if value is True:
            flags.append(flag)
            continue
        for item in value if isinstance(value, tuple) else [value]:
            flags += [flag, *map(str, item if isinstance(item, tuple) else [item])]
    return flags
