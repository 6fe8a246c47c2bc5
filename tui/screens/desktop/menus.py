"""Menus, the right-click menu, the palette and the list of keys: all are lists of actions."""

from collections.abc import Callable, Sequence

from rich.style import Style
from textual import events
from textual.app import ComposeResult
from textual.geometry import Offset
from textual.widgets import Input

from treewright.engine.messages import Message

from ...actions import FILE, HELP, PREFERENCES, WINDOWS, Action, BoundAction, key_name
from ...themes import palette
from ...views.grid import Grid, Heading
from ...widgets.dialogs import CLOSE, LETTER_STEPS, LineInput, ListDialog
from ...widgets.labels import Panel, shown
from ...widgets.rows import LEFT, RIGHT
from .search import best_matches

Menus = dict[Message, list[BoundAction]]


def menus_of(available: Sequence[BoundAction]) -> Menus:
    """Sort actions into menus: File, then the window's own, then Preferences, Windows and Help."""
    menus: Menus = {}
    for bound in available:
        if bound.action.menu:
            menus.setdefault(bound.action.menu, []).append(bound)
    places = {FILE: -1, PREFERENCES: 1, WINDOWS: 2, HELP: 3}
    return {name: menus[name] for name in sorted(menus, key=lambda name: places.get(name, 0))}


class ActionList(ListDialog):
    """Lists actions. One that does not apply is dimmed, and the foot of the list says why."""

    # How many of an action's keys are shown.
    KEYS_SHOWN = 1

    def __init__(
        self, title: Message, available: Sequence[BoundAction], hint: Message | None = None
    ):
        super().__init__(title, hint)
        self.list(available)

    def label(self, bound: BoundAction) -> str:
        tick = "" if bound.action.checked is None else "✓ " if bound.checked else "  "
        return tick + shown(bound.action.label)

    def list(self, available: Sequence[BoundAction]) -> None:
        self.listed = available
        self.reasons = [bound.why_not for bound in available]
        rows = [
            (
                self.label(bound),
                " ".join(map(key_name, bound.action.keys.split()[: self.KEYS_SHOWN])),
            )
            for bound in available
        ]
        self.rows.show(Grid.of_rows([Heading(""), Heading("", str)], rows), cursor=0)
        self.on_rows_moved()

    def row_style(self, row: int) -> Style | None:
        return palette().dim + Style(italic=True) if self.reasons[row] else None

    def on_rows_moved(self) -> None:
        self.say_below(self.reasons[self.rows.cursor] if self.listed else None)

    def accept(self, row: int) -> None:
        if reason := self.reasons[row]:
            self.say_below(reason, is_error=True)
        else:
            self.answer(self.listed[row].perform)


class Menu(ActionList):
    """Lists a menu's actions at a place on the screen. An entry's own key works within it too."""

    DEFAULT_CSS = """
    Menu { align: left top; background: transparent; }
    Menu > Panel { padding: 0; constrain: inside inside; }
    Menu #remark { padding: 0 1; }
    """
    ACTIONS = (
        *ListDialog.ACTIONS,
        *LETTER_STEPS,
        Action("close", CLOSE.label, "m f10"),
        Action("sideways", LEFT, "left h shift+tab", args=(-1,)),
        Action("sideways", RIGHT, "right l tab", args=(1,)),
    )

    def __init__(
        self,
        menus: Sequence[tuple[Message, Sequence[BoundAction], Offset]],
        index: int = 0,
        clicked_outside: Callable[[events.Click], object] | None = None,
    ) -> None:
        super().__init__(*menus[index][:2])
        self.rows.spared = 5
        self.menus = menus
        self.index = index
        self.clicked_outside = clicked_outside

    def body(self) -> ComposeResult:
        yield self.rows

    def label(self, bound: BoundAction) -> str:
        has_ticks = any(other.action.checked for other in self.listed)
        return "  " * (has_ticks and not bound.action.checked) + super().label(bound)

    def on_mount(self) -> None:
        self.action_sideways(0)

    def action_sideways(self, step: int) -> None:
        self.index = (self.index + step) % len(self.menus)
        title, available, offset = self.menus[self.index]
        self.list(available)
        box = self.query_one(Panel)
        box.retitle(title)
        box.styles.width = max(self.rows.natural_width + 3, 30)
        box.styles.offset = offset

    def on_key(self, event: events.Key) -> None:
        for row, bound in enumerate(self.listed):
            if bound.action.answers(event.key):
                self.accept(row)
                break

    def on_click(self, event: events.Click) -> None:
        if event.widget is self and self.clicked_outside:
            self.app.call_later(self.clicked_outside, event)


class CommandPalette(ActionList):
    """Lists actions, and searches them by what is typed."""

    def __init__(
        self, title: Message, listed: Sequence[BoundAction], searched: Sequence[BoundAction]
    ) -> None:
        """Make the list.

        It shows `listed` while nothing is typed, and then the matches among `searched`.
        """
        hint = Message("Type to narrow the list. Enter does it, escape goes back.")
        super().__init__(title, listed, hint)
        self._first_listed, self._searched = listed, searched

    def body(self) -> ComposeResult:
        yield from (LineInput(), self.rows)

    def label(self, bound: BoundAction) -> str:
        menu = f"{shown(bound.action.menu)} › " if bound.action.menu else ""
        return menu + shown(bound.action.label) + " ✓" * bound.checked

    def on_input_changed(self, event: Input.Changed) -> None:
        text = event.value.strip()
        self.list(best_matches(self._searched, text) if text else self._first_listed)


class KeyList(CommandPalette):
    """Lists actions as help, with more of their keys."""

    KEYS_SHOWN = 3

    def label(self, bound: BoundAction) -> str:
        return shown(bound.action.label)
