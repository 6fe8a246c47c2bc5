"""Questions to the user. Each calls `then` with the answer; escape closes it without a call."""

from collections.abc import Callable, Sequence
from typing import ClassVar, TypeVar

from rich.style import Style
from textual import events
from textual.app import ComposeResult
from textual.dom import DOMNode
from textual.geometry import Size
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Input

from treewright.engine.messages import Cancelled, Message, TreewrightError

from ..actions import Action
from ..language import verbatim
from ..notices import attempt, complain
from ..themes import palette
from ..views.grid import Grid, Heading
from .labels import Caption, Panel, shown
from .rows import DOWN, JUMPS, UP, Rows

Value = TypeVar("Value")

CLOSE = Action("close", Message("Go back"), "escape ctrl+c")
CANCEL = Message("Cancel")
# These keys steer a list too, where no field takes the letters.
LETTER_STEPS = Action("step", UP, "k", args=(-1,)), Action("step", DOWN, "j", args=(1,))


class LineInput(Input):
    """Takes a line of text. Its cursor does not blink, so that an idle app sends nothing."""

    DEFAULT_CSS = """
    LineInput, LineInput:focus { background: $panel; background-tint: 0%; }
    LineInput:ansi { text-style: underline; }
    """

    def __init__(self, value: str = "", *, password: bool = False, select: bool = True) -> None:
        super().__init__(value, password=password, compact=True, select_on_focus=select)
        self.cursor_blink = False


class Dialog(ModalScreen[None]):
    """Shows a titled box over the window. A subclass gives its `body`, and may add ACTIONS."""

    DEFAULT_CSS = """
    Dialog {
        align: center middle;
        background: $background 60%;
        & > Panel {
            width: 70; max-width: 100%; height: auto; max-height: 100%; padding: 0 1;
            background: $background;
            border: round $border; border-title-color: $border; border-title-style: bold;
        }
        & #remark { color: $text-muted; }
        & #remark.error { color: $error; }
    }
    Dialog:ansi { background: transparent; }
    """
    ACTIONS: ClassVar[tuple[Action, ...]] = (CLOSE,)

    def __init__(self, title: Message, hint: Message | None = None) -> None:
        super().__init__()
        self.frame_title = title
        self.hint = hint
        self.remark = Caption(id="remark")
        self.say_below(None)

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        with Panel(self.frame_title):
            yield from self.body()
            yield self.remark

    def say_below(self, message: Message | None, *, is_error: bool = False) -> None:
        """Show a line at the foot of the box, or with None the hint."""
        message = message or self.hint
        self.remark.display = message is not None
        self.remark.set_class(is_error, "error")
        self.remark.show(*filter(None, [message]))

    def refuse(self, error: Exception) -> None:
        """Say at the foot of the box why an answer cannot be used."""
        if isinstance(error, TreewrightError):
            self.say_below(error.message, is_error=True)
        elif not isinstance(error, Cancelled):
            complain(self.app, error)

    def action_close(self) -> None:
        if self in self.app.screen_stack:
            # Whatever came up over this dialog goes with it.
            while self.app.screen is not self:
                self.app.pop_screen()
            self.app.pop_screen()

    def answer(self, then: Callable[..., object], *values: object) -> None:
        if self.app.screen is self:
            self.action_close()
            attempt(self.app, then, *values)

    def on_click(self, event: events.Click) -> None:
        if event.widget is self:
            self.action_close()


class Ask(Dialog):
    def __init__(
        self, title: Message, then: Callable[[str], object], field: Input, hint: Message | None
    ) -> None:
        super().__init__(title, hint)
        self.then = then
        self.field = field

    def body(self) -> ComposeResult:
        yield self.field

    def on_input_submitted(self) -> None:
        if self.app.screen is not self:
            return
        self.action_close()
        try:
            self.then(self.field.value)
        except TreewrightError as error:
            again = Ask(
                self.frame_title, self.then, LineInput(self.field.value, select=False), self.hint
            )
            again.refuse(error)
            self.app.push_screen(again)
        except Exception as error:
            complain(self.app, error)


class _DialogRows(Rows, can_focus=False):
    DEFAULT_CSS = "_DialogRows { height: auto; overflow-x: hidden; }"
    # The lines of the screen that are left to the rest of the dialog.
    spared = 7

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return max(1, min(self.grid.row_count, viewport.height - self.spared, 24))


class ListDialog(Dialog):
    """Lets its keys steer a list, while the focus may be in a field above it."""

    ACTIONS: ClassVar[tuple[Action, ...]] = (
        CLOSE,
        Action("step", UP, "up", args=(-1,)),
        Action("step", DOWN, "down", args=(1,)),
        Action("page", UP, "pageup", args=(-1,)),
        Action("page", DOWN, "pagedown", args=(1,)),
        Action("accept", Message("Choose"), "enter"),
    )

    def __init__(self, title: Message, hint: Message | None = None, *, stretch: int = 0) -> None:
        super().__init__(title, hint)
        self.rows = _DialogRows(
            header=False,
            stretch=stretch,
            widest=200,
            empty=Message("Nothing matches."),
            row_style=lambda row: self.row_style(row),
        )

    def row_style(self, row: int) -> Style | None:
        return None

    def accept(self, row: int) -> None:
        raise NotImplementedError

    def action_step(self, rows: int) -> None:
        self.rows.go((self.rows.cursor + rows) % max(1, self.rows.grid.row_count))

    def action_page(self, pages: int) -> None:
        self.rows.action_page(pages)

    def action_accept(self) -> None:
        if self.rows.grid.row_count:
            self.accept(self.rows.cursor)

    def on_input_submitted(self) -> None:
        self.action_accept()

    def on_rows_activated(self) -> None:
        self.action_accept()


class Choose(ListDialog):
    """Lists options. Typing narrows the list if it is long, or if it opens with `typed` text."""

    SHORT = 9

    def __init__(
        self,
        title: Message,
        options: Sequence[tuple[Message, Callable[[], object]]],
        *,
        start: int = 0,
        above: Sequence[Widget] = (),
        typed: str | None = None,
    ) -> None:
        super().__init__(title)
        self.typed = typed
        self._has_field = len(options) > self.SHORT or typed is not None
        self.options = options
        self.above = above
        self.labels = [shown(label) for label, _ in options]
        self._narrow(typed or "", 0 if typed else start)

    def body(self) -> ComposeResult:
        yield from self.above
        if self._has_field:
            yield LineInput(self.typed or "", select=False)
        yield self.rows

    def actions(self) -> tuple[Action, ...]:
        letters = (
            Action("step", UP, "k shift+tab", args=(-1,)),
            Action("step", DOWN, "j tab", args=(1,)),
        )
        return (*self.ACTIONS, *letters, *(() if self._has_field else JUMPS))

    def action_jump(self, to_end: bool) -> None:
        self.rows.action_jump(to_end)

    def _narrow(self, text: str, cursor: int = 0) -> None:
        self.matches = matching(self.labels, text)
        grid = Grid([Heading("")], len(self.matches), lambda row: [self.labels[self.matches[row]]])
        self.rows.show(grid, cursor)

    def on_input_changed(self, event: Input.Changed) -> None:
        self._narrow(event.value)

    def accept(self, row: int) -> None:
        self.answer(self.options[self.matches[row]][1])

    def row_style(self, row: int) -> Style | None:
        return palette().text


def matching(labels: Sequence[str], text: str) -> list[int]:
    """Find the labels that hold every word of the text.

    A label that is the text comes first, and then those that start with it.
    """
    text, labels = text.casefold(), [label.casefold() for label in labels]
    words = text.split()
    found = [i for i, label in enumerate(labels) if all(word in label for word in words)]
    return sorted(found, key=lambda i: (labels[i] != text, not labels[i].startswith(text)))


def ask(
    node: DOMNode,
    title: Message,
    then: Callable[[str], object],
    *,
    value: str = "",
    hint: Message | None = None,
) -> None:
    """Ask for text. If `then` raises a TreewrightError, the dialog says why and keeps the text."""
    node.app.push_screen(Ask(title, then, LineInput(value), hint))


def choose(
    node: DOMNode,
    title: Message,
    options: Sequence[tuple[Value, Message | str]],
    then: Callable[[Value], object],
    *,
    current: Value | None = None,
    text: Sequence[Message] = (),
    typed: str | None = None,
) -> None:
    """Choose one of (value, label). A label that is a str is the user's, and is not translated.

    The user's names can be typed however few they are, or enter would take the wrong one.
    """
    if typed is None and any(isinstance(label, str) for _, label in options):
        typed = ""
    entries = [
        (verbatim(label) if isinstance(label, str) else label, lambda value=value: then(value))
        for value, label in options
    ]
    start = next((i for i, (value, _) in enumerate(options) if value == current), 0)
    above = [Caption(*text, verbatim(""))] if text else []
    node.app.push_screen(Choose(title, entries, start=start, above=above, typed=typed))


def confirm(node: DOMNode, question: Message, yes: Message, then: Callable[[], object]) -> None:
    """Ask before doing something.

    `yes` names what will happen. The cursor starts on Cancel, so a stray enter does no harm.
    """
    options = [(True, yes), (False, CANCEL)]
    title = Message("Are you sure?")
    choose(node, title, options, lambda sure: sure and then(), current=False, text=[question])
