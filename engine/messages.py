"""Notices and errors. They keep their values apart, so that the app can translate them.

A template is a literal English sentence with `str.format` fields. Word it so that it needs no
plural forms: "Rows left out: {count:,}."
"""

from collections.abc import Callable
from functools import partial
from string import Formatter
from typing import Any, Self


class Figure(str):
    """A figure is a number that is already written out, with commas between its thousands."""


class Message:
    """A message is a sentence for the user. One of its values may itself be a Message."""

    def __init__(self, template: str, /, **values: object) -> None:
        self.template = template
        self.values = values

    def render(self, translate: Callable[[str], str], thousands: str = ",") -> str:
        """Translate the template, and those of any values that are messages, and fill it in.

        `thousands` takes the place of the commas in its numbers.
        """
        values = {
            name: value.render(translate, thousands) if isinstance(value, Message) else value
            for name, value in self.values.items()
        }
        template = translate(self.template)
        if thousands == ",":
            return template.format(**values)
        return _Grouping(thousands).vformat(template, (), values)

    def __str__(self) -> str:
        return self.render(str)

    def __repr__(self) -> str:
        return f"Message({str(self)!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Message) and str(self) == str(other)

    def __hash__(self) -> int:
        return hash(str(self))


class _Grouping(Formatter):
    """Fills in a template with another mark between the thousands of its numbers."""

    def __init__(self, thousands: str) -> None:
        self.thousands = thousands

    def format_field(self, value: Any, format_spec: str) -> str:
        text, is_number = (
            format(value, format_spec),
            "," in format_spec or isinstance(value, Figure),
        )
        return text.replace(",", self.thousands) if is_number else text


class TreewrightError(Exception):
    """This is an error that the user can put right. Its text names the cause."""

    def __init__(self, template: str, /, **values: object) -> None:
        self.message = Message(template, **values)
        super().__init__(str(self.message))

    @classmethod
    def of(cls, message: Message) -> Self:
        """Make the error that says this message."""
        return cls(message.template, **message.values)

    def __reduce__(self) -> tuple[Any, ...]:
        # An error has to survive the way back from a worker process.
        return partial(type(self), self.message.template, **self.message.values), ()


class DataError(TreewrightError, ValueError):
    """A file, table or database cannot be read, written or used."""


class SettingsError(TreewrightError, ValueError):
    """A setting is wrong whatever the data holds."""


class ModelError(TreewrightError, ValueError):
    """A model cannot be read, or cannot do what was asked."""


class Cancelled(Exception):
    """The work stopped because its Progress was cancelled."""
