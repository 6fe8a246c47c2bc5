"""The Windows menu, and the keys that move between panels and go back."""

from collections.abc import Callable, Sequence
from functools import partial

from textual.app import ComposeResult

from treewright.engine.messages import Message

from ...actions import WINDOWS, Action, Part
from ...language import verbatim
from ...notices import tell
from ...views.grid import Grid, Heading
from ...widgets.dialogs import LETTER_STEPS, ListDialog
from ...widgets.labels import shown
from ...widgets.rows import DOWN
from ...widgets.window import Desktop, Window

_SWITCH = Message("switch window")
_windows = partial(Action, menu=WINDOWS, keywords=_SWITCH)

LIST_WINDOWS = _windows(
    "list_windows", Message("Go to a window…"), "w f2", footer=Message("windows")
)
ESCAPE = Action("escape", Message("Cancel, or go back"), "escape ctrl+c", movement=True)


class WindowsMenu(Part):
    ACTIONS = (
        LIST_WINDOWS,
        _windows("next_window", Message("Next window"), "W f6"),
        _windows("start", Message("Start"), keywords=Message("home recent files samples")),
        _windows("console", Message("Console"), "ctrl+t", keywords=Message("log history commands")),
        Action("next_panel", Message("Next panel or field"), "tab", args=(1,), movement=True),
        Action(
            "next_panel", Message("Previous panel or field"), "shift+tab", args=(-1,), movement=True
        ),
        ESCAPE,
    )

    def __init__(self, desktop: Desktop, ask_to_close: Callable[[Window], object]) -> None:
        self.desktop, self._ask_to_close = desktop, ask_to_close

    def actions(self) -> Sequence[Action]:
        windows = (
            _windows("raise", _titled(number, window), args=(window,), checked="is_in_front")
            for number, window in enumerate(self.desktop.windows, 1)
        )
        return (*self.ACTIONS, *windows)

    def is_in_front(self, window: Window) -> bool:
        return window is self.desktop.window

    def action_raise(self, window: Window) -> None:
        self.desktop.bring_to_front(window)

    def action_list_windows(self) -> None:
        self.desktop.app.push_screen(WindowList(self.desktop, self._ask_to_close))

    def action_next_window(self) -> None:
        windows, front = self.desktop.windows, self.desktop.window
        if front:
            self.desktop.bring_to_front(windows[(windows.index(front) + 1) % len(windows)])

    def action_start(self) -> None:
        self.desktop.open_window("start")

    def action_console(self) -> None:
        if (front := self.desktop.window) and front.kind == "console":
            self.desktop.close_window(front)
        else:
            self.desktop.open_window("console")

    def action_next_panel(self, step: int) -> None:
        screen = self.desktop.app.screen
        if step > 0:
            screen.focus_next()
        else:
            screen.focus_previous()

    def action_escape(self) -> None:
        if (front := self.desktop.window) and front.awaited_jobs:
            tell(front, Message("Cancelled."))
            front.cancel_jobs()
        elif front:
            front.back()


def _titled(number: int, window: Window) -> Message:
    return Message("{number} {text}", number=number, text=window.title)


class WindowList(ListDialog):
    ACTIONS = (
        *ListDialog.ACTIONS,
        *LETTER_STEPS,
        Action("step", DOWN, "w", args=(1,)),
        Action("close_window", Message("Close this window"), "x delete ctrl+w"),
        *(Action("take", LIST_WINDOWS.label, str(row + 1), args=(row,)) for row in range(9)),
    )

    def __init__(self, desktop: Desktop, close: Callable[[Window], object]) -> None:
        super().__init__(WINDOWS, Message("Enter or a number goes to a window, x closes it."))
        self.desktop, self._ask_to_close = desktop, close
        self.listed = list(desktop.windows)
        rows = [
            (shown(_titled(number, window)), shown(_state(window)))
            for number, window in enumerate(self.listed, 1)
        ]
        cursor = self.listed.index(desktop.window) if desktop.window else 0
        self.rows.show(Grid.of_rows([Heading(""), Heading("")], rows), cursor)

    def body(self) -> ComposeResult:
        yield self.rows

    def accept(self, row: int) -> None:
        self.answer(self.desktop.bring_to_front, self.listed[row])

    def action_take(self, row: int) -> None:
        if row < len(self.listed):
            self.accept(row)

    def action_close_window(self) -> None:
        self.answer(self._ask_to_close, self.listed[self.rows.cursor])


def _state(window: Window) -> Message:
    if window.awaited_jobs:
        return Message("working")
    return Message("not saved") if window.unsaved() else verbatim("")
