"""The Query tab: the tables and their columns, the editor, and the first rows of the result."""

from collections.abc import Callable, Sequence
from functools import partial
from time import sleep
from typing import Any

from textual.app import ComposeResult
from textual.widgets import TextArea

from treewright.engine.data.databases import queries
from treewright.engine.data.databases.address import Address
from treewright.engine.data.databases.queries import Relation, RelationColumn, Row
from treewright.engine.messages import DataError, Message
from treewright.engine.progress import Progress

from ...notices import attempt
from ...views.grid import Grid, Heading
from ...views.text import literal
from ...widgets.containers import Horizontal, Vertical
from ...widgets.fields import Button
from ...widgets.grid_view import GridView
from ...widgets.labels import Caption, Panel
from ...widgets.rows import EMPTY, Rows
from ...widgets.tabs import Tab
from ...widgets.window import window_of
from .connection_tab import explain

SQL = Message("SQL")
PREVIEW = Message("Preview")
NOT_CONNECTED = Message("Connect to a database first.")
FETCHING = Message("Waiting for the database")
PREVIEW_ROWS = 200
# Seconds on a table before its columns are fetched. Each fetch is a login on the server.
_REST = 0.15


class QueryTab(Tab):
    """Holds the query, and the address of the database that runs it."""

    DEFAULT_CSS = """
    QueryTab {
        & #lists { width: 30%; min-width: 24; max-width: 48; }
        & #editor { height: 30%; min-height: 6; }
        & TextArea, & TextArea:focus { background: $background; scrollbar-size: 1 1; }
        & #buttons { height: 1; padding: 0 1; }
        & #refusal { padding: 0 1; max-height: 4; }
    }
    """

    def __init__(self, sql: str) -> None:
        super().__init__(Message("Query"), id="query", keywords=Message("sql tables"))
        self.address: Address | None = None
        self._relations: list[Relation] = []
        self._fields: list[RelationColumn] = []
        # The query that was made from the list of tables, and that table's name.
        self.made_sql = self.made_from = ""
        self.relations = Rows(header=False, stretch=0, widest=60, id="relations")
        self.fields = Rows(header=False, stretch=0, id="fields")
        self.editor = TextArea(sql, compact=True, highlight_cursor_line=False)
        self.editor.cursor_blink = False
        self.refusal = Caption(id="refusal", classes="warning")
        hint = Message("Press enter on a table, or write a query and press ctrl+r.")
        self.rows = GridView(file_name="preview.csv", empty=hint, widest=24)
        self.preview = Panel(PREVIEW, self.rows)
        self.refusal.display = False
        self.sql_panel = Panel(SQL, self.editor, id="editor")
        # The window makes them, as it has their actions.
        self.buttons: Sequence[Button] = ()

    def compose(self) -> ComposeResult:
        lists = Panel(Message("Tables"), self.relations), Panel(Message("Columns"), self.fields)
        work = self.sql_panel, self.refusal, self.preview
        yield Horizontal(Vertical(*lists, id="lists"), Vertical(*work))
        yield Horizontal(*self.buttons, id="buttons")

    def show_database(self, address: Address, relations: list[Relation]) -> None:
        self.address, self._relations = address, relations
        self.relations.show(Grid.of_rows([Heading("")], [[str(r)] for r in relations]), 0)
        self.rows.show(EMPTY)
        self.preview.retitle(PREVIEW)
        explain(self.refusal, None)
        self._list_fields()

    def connected(self) -> Address:
        if self.address is None:
            raise DataError.of(NOT_CONNECTED)
        return self.address

    def _list_fields(self) -> None:
        def done(fields: list[RelationColumn]) -> None:
            self._fields = fields
            rows = [(field.name, field.type) for field in fields]
            self.fields.show(Grid.of_rows([Heading(""), Heading("")], rows), 0)

        done([])
        if self.address and self._relations:
            relation = self._relations[self.relations.cursor]
            work = partial(_fields_after_rest, self.address, relation)
            window_of(self).run_job(FETCHING, work, done, slot="fields")

    def on_rows_moved(self, event: Rows.Moved) -> None:
        if event.view is self.relations:
            self._list_fields()

    def on_rows_activated(self, event: Rows.Activated) -> None:
        if event.view is self.fields:
            self._insert(self._fields[event.row].sql)
        elif event.view is self.relations and self.editor.text.strip() not in ("", self.made_sql):
            self._insert(self._relations[event.row].sql)
        elif event.view is self.relations:
            self._select_all_of(self._relations[event.row])
            attempt(self, self.run_preview)

    def _select_all_of(self, relation: Relation) -> None:
        self.made_from, self.made_sql = relation.name, literal(f"SELECT * FROM {relation.sql}")
        self.editor.replace(self.made_sql, (0, 0), self.editor.document.end)
        self.editor.move_cursor(self.editor.document.end)

    def sql_to_run(self) -> str:
        """Give the query. An empty one first becomes that of the table under the cursor."""
        if self._relations and not self.editor.text.strip():
            self._select_all_of(self._relations[self.relations.cursor])
        return self.editor.text

    def _insert(self, name: str) -> None:
        self.editor.insert(literal(name))
        self.editor.focus()

    def fetch(self, work: Callable[[Progress], Any], done: Callable[[Any], object]) -> None:
        explain(self.refusal, None)
        window_of(self).run_job(FETCHING, work, done, failed=partial(explain, self.refusal))

    def run_preview(self) -> None:
        def done(rows: list[Row]) -> None:
            names, shown = rows[0], rows[1 : PREVIEW_ROWS + 1]
            self.rows.show(Grid.of_rows([Heading(str(name)) for name in names], shown), 0)
            if len(rows) > PREVIEW_ROWS + 1:
                self.preview.retitle(Message("The first {count:,} rows", count=PREVIEW_ROWS))
            else:
                self.preview.retitle(Message("Rows: {count:,}", count=len(shown)))

        self.fetch(
            partial(queries.preview, self.connected(), self.sql_to_run(), PREVIEW_ROWS + 1), done
        )


def _fields_after_rest(
    address: Address, relation: Relation, progress: Progress
) -> list[RelationColumn]:
    if not address.file:
        sleep(_REST)
    return queries.list_fields(address, relation, progress)
