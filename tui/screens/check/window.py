"""The Check window: whether a fixed tree still holds on other rows."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from textual.app import ComposeResult

from treewright.engine.checking.database import NO_SQL
from treewright.engine.checking.result import Check
from treewright.engine.checking.verdict import check_sentences
from treewright.engine.data.databases.address import Address
from treewright.engine.data.databases.files import is_sqlite
from treewright.engine.data.databases.queries import list_relations
from treewright.engine.messages import DataError, Message, ModelError
from treewright.engine.tree.model import Model
from treewright.engine.tree.predictor import Predictor

from ...actions import FILE, Action, BoundAction
from ...commands.query import address_of
from ...language import say_without_flags, verbatim
from ...views.text import shorten
from ...widgets.bars import Bar, key_piece
from ...widgets.dialogs import ask, choose
from ...widgets.file_dialogs import open_file
from ...widgets.grid_view import GridView
from ...widgets.labels import Caption
from ...widgets.reporting import ask_for_report, report_action
from ...widgets.window import Window
from .request import Request
from .tabs import NO_PERIODS, NO_ROWS, CheckTabs

DATA = Action(
    "choose_file",
    Message("Check on a file…"),
    "d",
    menu=FILE,
    keywords=Message("data new rows open"),
)
DATABASE = Action(
    "choose_database",
    Message("Check on a table in a database…"),
    "D",
    menu=FILE,
    footer=Message("database"),
    why_not="why_not_use_database",
    keywords=Message("sql server url"),
)
BY = Action(
    "choose_periods",
    Message("Check by period…"),
    "b",
    menu=FILE,
    why_not="why_not_choose_rows",
    keywords=Message("month date time group"),
)
WHERE = Action(
    "choose_rows",
    Message("Check only some rows…"),
    "f",
    menu=FILE,
    why_not="why_not_choose_rows",
    keywords=Message("where filter condition"),
)
_ADDRESS = Message("A URL or a SQLite file. A password comes from TREEWRIGHT_DB_PASSWORD.")


class CheckWindow(Window):
    tabs: CheckTabs

    NAME = Message("Check")
    DEFAULT_CSS = """
    CheckWindow {
        & Caption { padding: 0 1; }
        & > Bar { background: $background; }
        & #verdict { max-height: 30%; }
    }
    """
    FIRST_FOCUS = "leaves"
    ACTIONS = (
        *(DATA, DATABASE, BY, WHERE),
        report_action(menu=FILE, footer=Message("report"), why_not="why_not_choose_rows"),
        Action(
            "open_period",
            Message("Show this period alone, or all rows again"),
            "enter",
            footer=Message("this period"),
            panel="periods",
            why_not="why_not_open_period",
            keywords=Message("month drill down"),
        ),
    )

    def __init__(
        self, model: Predictor, saved_as: Path | None = None, class_name: str | None = None
    ) -> None:
        super().__init__()
        self.model, self.saved_as, self.class_name = model, saved_as, class_name
        self.request = Request()
        self.result: Check | None = None
        # The period that the other tabs show, in place of all rows.
        self.period: str | None = None
        self.tabs = CheckTabs(model)
        self.bar, self.verdict = Bar(), Caption(id="verdict")

    def compose(self) -> ComposeResult:
        yield from (self.bar, self.verdict, self.tabs)

    def on_mount(self) -> None:
        self.relabel()
        if isinstance(self.model, Model) and self.model.data and self.model.data.test:
            self._check(self.request)

    @property
    def subject(self) -> str | None:
        return self.request.name or None

    @property
    def inputs(self) -> Sequence[Path | str]:
        source = self.request.source
        own = source.file if isinstance(source, Address) else source
        return [*filter(None, [own, self.saved_as]), *self.model.data_paths]

    def relabel(self) -> None:
        self._show_options()
        if found := self.result:
            if self.period is not None:
                found = found.periods[self.period]
                found = replace(found, verdict=check_sentences(found))
            self.verdict.show(verbatim(" ".join(map(say_without_flags, found.verdict))))
            self.tabs.show(self.result, found)

    def on_resize(self) -> None:
        self._show_options()

    def _show_options(self) -> None:
        request, none = self.request, Message("(none)")
        rows = shorten(request.name, 26) or (Message("test rows") if self.result else none)
        by = shorten(request.by or "", 12)
        by += "" if self.period is None else f" = {shorten(self.period, 12)}"
        options = {
            DATA: Message("data: {name}", name=rows),
            BY: Message("by: {name}", name=by or none),
            WHERE: Message("where: {text}", text=shorten(request.where or "", 14) or none),
        }
        pieces = [key_piece(BoundAction(a, self, self, self), text) for a, text in options.items()]
        self.bar.show_all(pieces)

    def _check(self, request: Request, tab: str | None = None) -> None:
        """Run a check. If it fails, the one before stays in view, with its options."""

        def done(found: Check) -> None:
            self.request, self.result, self.period = request, found, None
            self.relabel()
            self.changed()
            command = request.command(self.saved_as, self.class_name)
            self.record(self.NAME, notices=found.notices, command=command, details=found.verdict)
            self.tell(*found.notices[:1])
            if tab:
                self.tabs.open(tab)
                # The latest period matters most.
                self.call_after_refresh(self.tabs.periods.move_to, len(found.periods) - 1)

        self.run_job(Message("Checking"), partial(request.run, self.model, self.class_name), done)

    def action_choose_file(self) -> None:
        def chosen(path: Path) -> None:
            if not is_sqlite(path):
                self._check(Request(path))
            elif reason := self.why_not_use_database():
                raise ModelError.of(reason)
            else:
                self._choose_table(str(path))

        open_file(self, DATA.label, chosen)

    def why_not_use_database(self) -> Message | None:
        return None if isinstance(self.model, Model) else NO_SQL

    def _choose_table(self, url: str) -> None:
        if not url.strip():
            raise DataError.of(_ADDRESS)
        address = address_of(url)

        def pick(tables: Sequence[object]) -> None:
            names = [(str(table), str(table)) for table in tables]
            choose(self, Message("Table"), names, lambda n: self._check(Request(address, n)))

        self.run_job(Message("Opening"), partial(list_relations, address), pick)

    def action_choose_database(self) -> None:
        source = self.request.source
        value = str(source) if isinstance(source, Address) else ""
        ask(self, DATABASE.label, self._choose_table, value=value, hint=_ADDRESS)

    def why_not_choose_rows(self) -> Message | None:
        return None if self.request.source else NO_ROWS

    def action_choose_periods(self) -> None:
        def chosen(name: str) -> None:
            self._check(replace(self.request, by=name or None), "by_period" if name else None)

        names = self.result.columns if self.result else ()
        options: list[tuple[str, Message | str]] = [("", Message("(none)"))]
        choose(self, BY.label, options + [(n, n) for n in names], chosen, current=self.request.by)

    def action_choose_rows(self) -> None:
        def chosen(text: str) -> None:
            self._check(replace(self.request, where=text.strip() or None))

        hint = Message("A condition in SQL, such as age >= 30. Leave it empty for all rows.")
        ask(self, WHERE.label, chosen, value=self.request.where or "", hint=hint)

    def why_not_open_period(self) -> Message | None:
        return None if self.result and self.result.periods else NO_PERIODS

    def action_open_period(self) -> None:
        assert self.result
        chosen = list(self.result.periods)[self.tabs.periods.cursor]
        self.period = None if chosen == self.period else chosen
        self.relabel()

    def on_rows_activated(self, event: GridView.Activated) -> None:
        if event.view is self.tabs.periods:
            self.action_open_period()

    def action_report(self) -> None:
        ask_for_report(self, self.model, "check.html", check=self.result)
