"""The rows of a file, and each decision of the reader, which the user can change."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.message import Message as Event

from treewright.engine.data.options import AUTOMATIC, ReadOptions, order_options
from treewright.engine.data.summary import VariableSummary
from treewright.engine.data.table import Table
from treewright.engine.messages import Message, SettingsError

from ..notices import attempt
from ..views import variables as words
from ..views.table_rows import table_grid
from ..views.text import count, shorten
from .containers import Horizontal, Vertical
from .dialogs import ask, choose
from .fields import ChoiceField, Field, Form, Pressable, typed_number
from .grid_view import GridView
from .labels import Caption, shown
from .rows import EMPTY
from .sampling import ROWS, ask_for_rows

Options = Sequence[tuple[Any, Message | str]]
ENCODINGS = ("utf-8", "utf-16", "cp1252", "cp1250", "cp1251", "mac-roman", "shift_jis", "gb18030")
# The value of the choice that asks for text.
OTHER = object()
KINDS = Message("Kinds")
LEFT_OUT = Message("are left out")
UNSET = {"na": Message("none"), "keep_totals": LEFT_OUT, "keep_rows": LEFT_OUT}
NO_HEADER = 0
SHOWN_NOTICES = 3


class DataTab(Vertical):
    DEFAULT_CSS = """
    DataTab {
        & > Caption { padding: 0 1; max-height: 8; }
        & > GridView { border-top: solid $border-blurred; }
    }
    """

    @dataclass
    class Changed(Event):
        """The window is to read the file again, and then call `show`."""

        options: ReadOptions

    @dataclass
    class Sampled(Event):
        """The window is to read a sample of so many rows, or all of them."""

        rows: int | None

    def __init__(self, retype: Callable[[str], object] | None = None) -> None:
        """Make the tab.

        With `retype`, which switches a column's kind, the tab is for a table to learn from.
        """
        super().__init__()
        self._retype = retype
        self._sample_rows: int | None = None
        self._sample = Field(ROWS, Pressable(self._sample_text, self._ask_for_rows), None, None)
        self._variables: Sequence[VariableSummary] = ()
        self._trouble: Message | None = None
        self._kinds = Field(KINDS, Pressable(self._kinds_text, self._list_kinds), None, None)
        self._table: Table | None = None
        self._listed: Table | None = None
        self._options = AUTOMATIC
        self._fields = {name: ChoiceField(label, []) for name, label in words.OPTIONS.items()}
        self._notices = Caption(classes="warning")
        self._rows = GridView(file_name="rows.csv", widest=24)

    def compose(self) -> ComposeResult:
        fields: list[Field] = [
            *self._fields.values(),
            *([self._kinds, self._sample] if self._retype else []),
        ]
        columns = Horizontal(Vertical(*fields[:5]), Vertical(*fields[5:]))
        columns.styles.height = max(5, len(fields) - 5)
        yield Form(columns)
        yield from (self._notices, self._rows)

    def on_mount(self) -> None:
        self.relabel()

    def show(
        self,
        table: Table | None,
        options: ReadOptions,
        variables: Sequence[VariableSummary] = (),
        trouble: Message | None = None,
        rows: int | None = None,
    ) -> None:
        """Show a table and how it was read.

        `options` are the user's own. Without a table, they can still be put right.
        """
        self._table, self._options = table, options
        self._variables, self._trouble, self._sample_rows = variables, trouble, rows
        if self.is_mounted:
            self.relabel()

    def relabel(self) -> None:
        table = self._table
        decided = words.reading_decisions(table.decisions) if table else {}
        own = words.reading_decisions(self._options)
        for name, field in self._fields.items():
            automatic = UNSET.get(name, Message("automatic"))
            if name in decided and name not in own:
                automatic = Message("{value} (automatic)", value=decided[name])
            choices = [(None, automatic), *self._choices(name)]
            value = self._value(name)
            if value not in [choice for choice, _ in choices]:
                choices.insert(1, (value, own[name]))
            field.set_options(choices, value)
        self._kinds.control.refresh()
        self._sample.control.refresh()
        notices = [*filter(None, [self._trouble]), *(table.notices if table else ())]
        if len(notices) > SHOWN_NOTICES + 1:
            more = len(notices) - SHOWN_NOTICES
            notices[SHOWN_NOTICES:] = [
                Message("More notices, in the Console: {count:,}.", count=more)
            ]
        self._notices.show(*notices)
        self._notices.display = bool(notices)
        if table is not self._listed:
            self._listed = table
            self._rows.show(table_grid(table) if table else EMPTY)

    def _kinds_text(self, width: int) -> str:
        counts = Counter(variable.kind for variable in self._variables)
        text = ", ".join(f"{shown(words.KINDS[kind])}: {count(counts[kind])}" for kind in counts)
        if cell_len(text) > width - 4:
            text = " · ".join(
                f"{shown(words.KINDS[kind])[:3]} {count(counts[kind])}" for kind in counts
            )
        return f"[ {shorten(text, width - 4)} ]"

    def _sample_text(self, width: int) -> str:
        rows = self._sample_rows
        text = Message("a sample of {rows:,}", rows=rows) if rows else Message("all")
        return f"[ {shorten(shown(text), width - 4)} ]"

    def _ask_for_rows(self) -> None:
        ask_for_rows(self, self._sample_rows, lambda rows: self.post_message(self.Sampled(rows)))

    def _list_kinds(self) -> None:
        kinds = [
            (v.name, Message("{title}: {text}", title=v.name, text=words.kind_text(v)))
            for v in self._variables
        ]
        if kinds and self._retype:
            choose(self, Message("Switch numeric and categorical"), kinds, self._retype)

    def _value(self, name: str) -> object:
        if name == "header_row" and self._options.no_header:
            return NO_HEADER
        value = getattr(self._options, name)
        return None if value == getattr(AUTOMATIC, name) else value

    def _choices(self, name: str) -> Options:
        other = OTHER, Message("Other…")
        origin = self._table and self._table.origin
        sheets = origin.sheets if origin else ()
        lines = [(line, Message("line {number}", number=line)) for line in range(1, 6)]
        choices: dict[str, Options] = {
            "encoding": [*((encoding, encoding) for encoding in ENCODINGS), other],
            "separator": [*words.SEPARATORS.items(), other],
            "header_row": [(NO_HEADER, Message("none")), *lines, other],
            "sheet": [(sheet, sheet) for sheet in sheets] or [other],
            "decimal": [*words.DECIMALS.items()],
            "date_order": [*words.DAY_ORDERS.items()],
            "na": [other],
            "keep_totals": [(True, words.KEPT)],
            "keep_rows": [(True, words.KEPT)],
        }
        return choices[name]

    def on_field_changed(self, event: Field.Changed) -> None:
        event.stop()
        name, field = next(item for item in self._fields.items() if item[1] is event.field)
        value = field.value
        if value is OTHER:
            field.value = self._value(name)
            hint = Message("Put commas between several.") if name == "na" else None
            typed = ", ".join(self._options.na) if name == "na" else ""
            ask(self, field.label, partial(self._typed, name), value=typed, hint=hint)
        else:
            attempt(self, self._change, name, value)

    def _typed(self, name: str, text: str) -> None:
        value: object = text or None
        if name == "na":
            value = tuple(filter(None, map(str.strip, text.split(","))))
        elif name == "header_row" and text:
            value = typed_number(text, self._fields[name].label)
            if not isinstance(value, int) or value < 0:
                raise SettingsError("The header row is a line number, from 1.")
        self._change(name, value)

    def _change(self, name: str, value: Any) -> None:
        changes = {name: value}
        if name == "header_row":
            changes = {name: value or None, "no_header": value == NO_HEADER}
        elif name == "date_order":
            changes = order_options(value)
        elif value is None:
            changes = {name: getattr(AUTOMATIC, name)}
        self.post_message(self.Changed(replace(self._options, **changes)))
