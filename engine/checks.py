"""Checking and tidying the settings of any job."""

from collections.abc import Iterable
from numbers import Integral

from .messages import Message, SettingsError


def check_option(name: str, value: object, options: tuple[str, ...]) -> None:
    """Refuse a setting that is none of the options."""
    if value not in options:
        raise SettingsError(
            "{name} is one of {options}, not {value}.",
            name=name,
            options=", ".join(options),
            value=value,
        )


def check_whole_number(name: Message | str, value: object, low: float, high: float) -> None:
    """Refuse a setting that is not a whole number from `low` to `high`."""
    if not isinstance(value, Integral) or int(value) < low:
        raise SettingsError(
            "{name} is a whole number of at least {low}, not {value}.",
            name=name,
            low=low,
            value=value,
        )
    if int(value) > high:
        raise SettingsError(
            "{name} is at most {high}, not {value}.", name=name, high=high, value=value
        )


def as_names(value: object) -> tuple[str, ...]:
    """Turn one name, any collection of names, or None into a tuple of names."""
    if isinstance(value, Iterable) and not isinstance(value, str):
        return tuple(map(str, value))
    return () if value is None else (str(value),)
