"""The editor of an expression, which tries it on the table with each key."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING

from rich.cells import cell_len
from rich.style import Style
from rich.text import Text
from textual.app import ComposeResult
from textual.widget import Widget
from textual.widgets import Input

from treewright.engine.messages import Message

from ...actions import Action
from ...language import _
from ...themes import palette
from ...views.grid import Grid, Heading
from ...views.text import count, literal, number, shorten
from ...widgets.dialogs import CLOSE, Dialog
from ...widgets.fields import Form, TextField
from ...widgets.labels import Caption
from ...widgets.rows import EMPTY
from .completing import Completions, completions
from .model_tab import Preview
from .steps import PreparingStep

if TYPE_CHECKING:
    from .trial import Trial

# It starts the trial of a step, and is given what to call with the result.
Try = Callable[[PreparingStep, Callable[["Trial"], object]], object]

TITLES = {
    "derive": Message("Derive a column"),
    "where": Message("Rows to learn from"),
    "test_where": Message("Rows to test on"),
}
_EXAMPLES = {
    "derive": "sold - built;  LN(price);  CASE WHEN debt > 0 THEN 'yes' ELSE 'no' END",
    "where": "region IN ('North', 'East') AND income IS NOT NULL",
    "test_where": "YEAR(sold) = 2024;  sold >= DATE '2024-10-01'",
}
_HINT = Message("Tab completes, and the arrows choose. Enter accepts, and escape leaves.")


class _Line(Widget):
    """Draws one line that is made when it is painted."""

    DEFAULT_CSS = "_Line { height: 1; }"

    def __init__(self, text: Callable[[int], Text]) -> None:
        super().__init__()
        self._text = text

    def render(self) -> Text:
        return self._text(self.size.width)


class _Fields(Form):
    """Lines the fields up, and leaves the arrows to the dialog."""

    ACTIONS = ()  # type: ignore[assignment]


class ExpressionDialog(Dialog):
    DEFAULT_CSS = """
    ExpressionDialog {
        & > Panel { width: 110; }
        & Form { padding: 0; }
        & #verdict { height: 3; margin-top: 1; }
        & #verdict.wrong { color: $error; }
        & Preview { height: 8; }
    }
    """
    ACTIONS = (
        CLOSE,
        Action("tab", Message("Complete the word, or go to the next field"), "tab"),
        Action("choose", Message("Previous choice"), "up", args=(-1,)),
        Action("choose", Message("Next choice"), "down", args=(1,)),
    )

    def __init__(
        self,
        step: PreparingStep,
        name: str,
        columns: Mapping[str, Sequence[str]],
        try_step: Try,
        then: Callable[[str, str], object],
    ) -> None:
        """Make the editor.

        `then` gets the name and the expression. `columns` has each column's categories.
        """
        super().__init__(TITLES[step.setting], _HINT)
        self._step, self._columns, self._try, self._then = step, columns, try_step, then
        self.name_field = TextField(Message("Name"), name)
        self.name_field.display = step.setting == "derive"
        is_derived = step.setting == "derive"
        self.field = TextField(Message("Expression") if is_derived else Message("Condition"))
        self.field.value = step.text
        self.field.input.select_on_focus = False
        self.pointer, self.offers = _Line(self._pointer), _Line(self._offers)
        self.verdict, self.preview = Caption(id="verdict"), Preview(widest=24)
        self._completions, self._chosen = Completions(), 0
        # The text that was tried last, and what came of it.
        self._tried: tuple[str, Trial] | None = None

    def body(self) -> ComposeResult:
        yield _Fields(self.name_field, self.field)
        yield from (self.pointer, self.offers, self.verdict, self.preview)

    def on_mount(self) -> None:
        needs_name = self.name_field.display and not self.name_field.value
        (self.name_field if needs_name else self.field).focus()
        self.field.input.cursor_position = len(self.field.value)
        self.watch(self.field.input, "selection", self._follow_cursor, init=False)
        self.watch(self.field.input, "scroll_x", self._show_trial, init=False)
        self._start_trial()

    def on_field_changed(self, event: TextField.Changed) -> None:
        if event.field is self.field:
            self.say_below(None)
            self._follow_cursor()
            self._start_trial()

    # Completing

    def _offered(self) -> Completions:
        """Work out the completions for the text as it stands, which may be ahead of its events."""
        line = self.field.input
        now = completions(line.value, line.cursor_position, self._columns)
        if list(now.options) == [line.value[now.start : now.stop]]:
            now = Completions()
        if now != self._completions:
            self._completions, self._chosen = now, 0
        return now

    def _follow_cursor(self) -> None:
        self._offered()
        self.offers.refresh()
        self._show_trial()

    def action_choose(self, step: int) -> None:
        if self.field.input.has_focus and (options := self._offered().options):
            self._chosen = (self._chosen + step) % len(options)
            self.offers.refresh()
        else:
            self._switch_field()

    def action_tab(self) -> None:
        start, stop, options = self._offered()
        if self.field.input.has_focus and options:
            self.field.input.replace(options[self._chosen], start, stop)
        else:
            self._switch_field()

    def _switch_field(self) -> None:
        goes_up = self.name_field.display and self.field.input.has_focus
        self.set_focus((self.name_field if goes_up else self.field).input)

    def _offers(self, width: int) -> Text:
        styles, options = palette(), self._completions.options
        labels = [f" {shorten(literal(option), width - 6)} " for option in options]
        first = 0
        while sum(map(cell_len, labels[first : self._chosen + 1])) > width - 2:
            first += 1
        line = Text("‹" * (first > 0), styles.dim, no_wrap=True, overflow="ellipsis", end="")
        for place, label in enumerate(labels[first : first + width], first):
            line.append(label, styles.cursor if place == self._chosen else styles.accent)
        return line

    # Trying

    def _start_trial(self) -> None:
        text = self.field.value

        def done(trial: "Trial") -> None:
            if self.is_attached and text == self.field.value:
                self._tried = text, trial
                self._show_trial()

        if text.strip():
            self._try(self._step._replace(text=text), done)
            return
        self._tried = None
        self._show_trial()

    def _show_trial(self) -> None:
        self.pointer.refresh()
        if self._tried is None:
            example = Message("For example: {text}", text=_EXAMPLES[self._step.setting])
            self.verdict.show(example)
            self.verdict.remove_class("wrong")
            self.preview.show(EMPTY)
            return
        trial = self._tried[1]
        # A word that is half typed is no mistake yet.
        is_typing = trial.is_wrong and bool(self._completions.options)
        self.verdict.set_class(trial.is_wrong and not is_typing, "wrong")
        self.verdict.show(*([] if is_typing and trial.place else [trial.verdict, *trial.notices]))
        if trial.is_wrong and not (trial.names or is_typing):
            self.preview.show(EMPTY)
        elif trial.names or not trial.is_wrong:
            names = [_("Result") if name == "=" else name for name in trial.names]
            headings = [Heading(_("Row"), count), *(Heading(name, number) for name in names)]
            self.preview.show(Grid.of_rows(headings, trial.rows), cursor=0)

    def _pointer(self, width: int) -> Text:
        """Underline the mistake, wherever the field has scrolled to."""
        line = self.field.input
        if not self._tried or self._tried[0] != line.value or self._completions.options:
            return Text()
        if (place := self._tried[1].place) is None:
            return Text()
        margin, scrolled = line.region.x - self.pointer.region.x, line.scroll_offset.x
        start, stop = (cell_len(line.value[:at]) - scrolled for at in place)
        if stop <= 0 or start >= line.size.width:
            marks = "◀" if stop <= 0 else "▶".rjust(line.size.width)
        else:
            marks = " " * max(start, 0) + "^" * max(stop - max(start, 0), 1)
        return Text((" " * margin + marks)[:width], palette().bad + Style(bold=True), end="")

    def on_input_submitted(self, event: Input.Submitted) -> None:
        name, text = self.name_field.value.strip(), self.field.value.strip()
        if self.name_field.display and not (name and text):
            self.set_focus((self.field if name else self.name_field).input)
        elif self._tried and self._tried[0] == self.field.value and self._tried[1].is_wrong:
            self._completions = Completions()
            self.offers.refresh()
            self._show_trial()
            self.say_below(Message("Put this right first, or leave with escape."), is_error=True)
        else:
            self.answer(self._then, name, text)
