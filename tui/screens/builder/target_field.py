"""The field that the Builder opens on, in which typing a name finds a column."""

import time
from collections.abc import Callable, Sequence
from typing import Any

from rich.cells import cell_len
from textual import events

from treewright.engine.messages import Message

from ...widgets.dialogs import choose
from ...widgets.fields import ChoiceField, Pressable
from ...widgets.labels import shown
from ...widgets.window import window_of

# It keeps its meaning here, so that the way from a table to a tree stays one key.
BUILD_KEY = "b"
# For so many seconds into a build, its key may turn out to be the first letter of a name.
_TYPING = 1.0


class TargetField(ChoiceField):
    """Chooses the target. A letter with which no name starts keeps its usual meaning."""

    # Whether the user has yet to name the target.
    is_guessed = False

    def _make_control(self) -> Pressable:
        return _Finder(self, self._text)

    def set_options(self, options: Sequence[tuple[Any, Message | str]], value: Any = None) -> None:
        super().set_options(options, value)
        self._starts = {str(name)[:size].casefold() for _, name in options for size in (1, 2)}

    def _text(self, width: int) -> str:
        mark = " " + shown(Message("(a guess)")) if self.is_guessed else ""
        text = super()._text(width)
        return text + mark * (cell_len(text + mark) <= width)

    def start_of_name(self, character: str | None) -> str | None:
        """Give the start of a name that this key makes, alone or after the key that builds."""
        if character is None:
            return None
        build = window_of(self).jobs.get("main")
        is_just_started = build and time.perf_counter() - build.started < _TYPING
        if is_just_started and (BUILD_KEY + character).casefold() in self._starts:
            return BUILD_KEY + character
        is_free = character.isalpha() and character != BUILD_KEY
        return character if is_free and character.casefold() in self._starts else None

    def find(self, typed: str = "") -> None:
        choose(self, self.label, self.options, self.pick, current=self.value, typed=typed)


class _Finder(Pressable):
    """Shows the chosen column, and takes the letters that start a search."""

    def __init__(self, field: TargetField, text: Callable[[int], str]) -> None:
        super().__init__(text, field.find)
        self.field = field

    def check_consume_key(self, key: str, character: str | None) -> bool:
        return self.field.start_of_name(character) is not None

    def on_key(self, event: events.Key) -> None:
        if typed := self.field.start_of_name(event.character):
            event.stop()
            if typed.startswith(BUILD_KEY):
                window_of(self).drop_job("main")
            self.field.find(typed)
