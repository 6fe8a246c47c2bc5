"""The Database window: connect, look around, write a query, and save or use its result."""

import json
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from textual.app import ComposeResult

from treewright.engine.data.databases import queries
from treewright.engine.data.databases.address import Address
from treewright.engine.data.databases.queries import Relation
from treewright.engine.messages import DataError, Message
from treewright.engine.progress import Progress

from ...actions import Action
from ...notices import attempt
from ...widgets.fields import Button
from ...widgets.tabs import Tabs
from ...widgets.window import Window
from . import stored
from .connection_tab import CONNECT, ConnectionTab, explain
from .query_tab import NOT_CONNECTED, PREVIEW, QueryTab
from .results import DATABASE, SAVE, Results


class DatabaseWindow(Window):
    tabs: Tabs

    NAME = DATABASE
    ACTIONS = (
        Action(
            "run",
            PREVIEW,
            "ctrl+r f5 r",
            menu=DATABASE,
            footer=Message("run"),
            keywords=Message("run execute query sql"),
        ),
    )

    def __init__(self, address: str | None = None, sql: str = "") -> None:
        super().__init__()
        self._start_at = address
        self.connection = ConnectionTab(self.connect)
        self.query_tab = QueryTab(sql)
        self.results = results = Results(self, self.query_tab)
        self.query_tab.buttons = (
            Button(PREVIEW, self.action_run),
            Button(SAVE, results.action_save),
            Button(Message("Builder"), partial(results.action_send, "builder"), "b"),
            Button(Message("Associations"), partial(results.action_send, "associations"), "a"),
        )
        self.tabs, self.parts = Tabs(self.connection, self.query_tab), [results]

    @property
    def address(self) -> Address | None:
        return self.query_tab.address

    def compose(self) -> ComposeResult:
        yield self.tabs

    def on_mount(self) -> None:
        self.tabs.disable("query", None if self.query_tab.editor.text else NOT_CONNECTED)
        if self._start_at:
            self.call_after_refresh(attempt, self, self.connection.reconnect, self._start_at)

    @property
    def subject(self) -> str | None:
        if self.address is None:
            return None
        return self.address.file.name if self.address.file else str(self.address)

    @property
    def inputs(self) -> Sequence[Path]:
        return [self.address.file] if self.address and self.address.file else []

    def back(self) -> None:
        if self.query_tab.editor.has_focus:
            self.query_tab.relations.focus()
        else:
            self.tabs.open("connection")

    def unsaved(self) -> Message | None:
        is_kept = self.query_tab.editor.text.strip() in (
            "",
            self.results.kept_sql.strip(),
            self.query_tab.made_sql,
        )
        return None if is_kept else Message("The result of this query has not been saved.")

    def snapshot(self) -> Callable[[Path], object] | None:
        address = str(self.address) if self.address else self._start_at
        text = json.dumps({"address": address, "sql": self.query_tab.editor.text})
        return (lambda path: path.write_text(text, "utf-8")) if self.unsaved() else None

    @classmethod
    def restore(cls, path: Path, progress: Progress) -> dict[str, Any]:
        return dict(json.loads(path.read_bytes()))

    def on_text_area_changed(self) -> None:
        self.changed()

    def connect(self) -> None:
        address = self.connection.address()

        def done(relations: list[Relation]) -> None:
            self.query_tab.show_database(address, relations)
            self.tabs.disable("query", None)
            self.tabs.open("query")
            self.query_tab.relations.focus()
            self.record(Message("Connected to {address}.", address=str(address)))
            self.changed()
            # A config folder that cannot be written is no reason to stop the work.
            with suppress(OSError, DataError):
                stored.remember(address)
            self.connection.list_remembered()

        failed = partial(explain, self.connection.trouble)
        failed(None)
        self.run_job(CONNECT, partial(queries.list_relations, address), done, failed=failed)

    def action_run(self) -> None:
        if self.address is None or self.tabs.current is self.connection:
            self.tabs.open("connection")
            self.connect()
        else:
            self.query_tab.run_preview()
