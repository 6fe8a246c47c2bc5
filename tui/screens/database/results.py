"""Saving a query's result, or sending it to another window."""

from functools import partial
from pathlib import Path

from treewright.engine.data.databases import queries
from treewright.engine.data.databases.address import Address
from treewright.engine.data.databases.codes import CodeFinder
from treewright.engine.data.options import ReadOptions, Sample, sample_of
from treewright.engine.files import refuse_overwriting
from treewright.engine.messages import Message
from treewright.engine.progress import Progress

from ...actions import FILE, Action, Part
from ...commands.reading import sample_flags
from ...query_results import store_result
from ...widgets.file_dialogs import save_file
from ...widgets.sampling import ask_for_rows
from ...widgets.window import Window
from .deleting import DELETE_RESULTS, offer_to_delete
from .query_tab import NOT_CONNECTED, SQL, QueryTab

DATABASE, SAVE = Message("Database"), Message("Save the result…")


class Results(Part):
    """Fetches the whole result, or a sample of it, into a file."""

    ACTIONS = (
        Action(
            "save",
            SAVE,
            "ctrl+s",
            menu=FILE,
            footer=Message("save"),
            why_not="why_not_run",
            keywords=Message("export write download"),
        ),
        Action(
            "send",
            Message("Build a tree from the result"),
            "b ctrl+l",
            args=("builder",),
            footer=Message("build"),
            menu=DATABASE,
            why_not="why_not_run",
            keywords=Message("train fit model"),
        ),
        Action(
            "send",
            Message("Find associations in the result"),
            "a",
            args=("associations",),
            menu=DATABASE,
            why_not="why_not_run",
            keywords=Message("market baskets rules"),
        ),
        Action(
            "sample",
            Message("Random sample of the result…"),
            "n",
            menu=DATABASE,
            footer=Message("sample"),
            minor=True,
            keywords=Message("rows large memory limit"),
        ),
        Action("delete_results", DELETE_RESULTS, menu=DATABASE, keywords=Message("remove clean")),
    )

    def __init__(self, window: Window, query: QueryTab) -> None:
        self.window, self.query = window, query
        # The query that was last saved or sent on.
        self.kept_sql = ""
        # What is saved or sent on in place of the whole result.
        self._sample: Sample | None = None

    def why_not_run(self) -> Message | None:
        return None if self.query.address else NOT_CONNECTED

    def action_sample(self) -> None:
        def chosen(rows: int | None) -> None:
            self._sample = sample_of(rows)
            sampled = Message("SQL · a sample of {rows:,} rows", rows=rows)
            self.query.sql_panel.retitle(sampled if rows else SQL)

        ask_for_rows(self.window, self._sample.rows if self._sample else None, chosen)

    def action_save(self) -> None:
        save_file(self.window, SAVE, self._save, "query.txt")

    def _save(self, path: Path) -> None:
        address, sql, codes = self.query.connected(), self.query.sql_to_run(), CodeFinder()
        sample = self._sample

        def done(count: int) -> None:
            self.window.tell(
                self._record_saving(address, sql, path, count, sample), *codes.notices()
            )

        refuse_overwriting(path, self.window.desktop.inputs)
        self.query.fetch(
            partial(queries.save_query, address, sql, path, codes=codes, sample=sample), done
        )

    def action_send(self, kind: str) -> None:
        address, sql, codes = self.query.connected(), self.query.sql_to_run(), CodeFinder()
        # Window titles and the names that are offered for saving come from this name.
        name = address.file.stem if address.file else address.public.database or "query"
        if self.query.made_sql and sql.strip() == self.query.made_sql:
            name = self.query.made_from
        sample = self._sample
        save = partial(queries.save_query, address, sql, private=True, codes=codes, sample=sample)

        def work(progress: Progress) -> tuple[Path, int, ReadOptions]:
            path, count = store_result(name, partial(save, progress=progress))
            return path, count, _how_to_read(codes)

        def done(result: tuple[Path, int, ReadOptions]) -> None:
            path, count, reading = result
            self._record_saving(address, sql, path, count, sample)
            self.window.open_window(kind, path=path, reading=reading)

        self.query.fetch(work, done)

    def action_delete_results(self) -> None:
        offer_to_delete(self.window)

    def _record_saving(
        self, address: Address, sql: str, path: Path, count: int, sample: Sample | None
    ) -> Message:
        self.kept_sql = sql
        saved = Message("Rows saved in {path}: {count:,}.", path=str(path), count=count)
        command = ["query", address, sql, *sample_flags(sample), "-o", path]
        self.window.record(saved, command=command + ["--ask-password"] * bool(address.password))
        self.window.changed()
        return saved


def _how_to_read(codes: CodeFinder) -> ReadOptions:
    """Give only the options that the reader could guess wrong, as a test file gets them too."""
    from treewright.engine.data.table import as_name, distinct_names

    names = distinct_names(map(as_name, codes.names))
    return ReadOptions(
        separator="tab" if len(names) == 1 else None,
        decimal=".",
        header_row=1,
        keep_rows=True,
        text=tuple(names[at] for at in codes.positions),
    )
