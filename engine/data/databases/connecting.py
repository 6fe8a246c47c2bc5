"""A read-only connection for one job, which can be stopped at any moment."""

import threading
from collections.abc import Callable, Generator, Iterator
from contextlib import suppress
from queue import Empty, Full, Queue
from typing import Any, Generic, TypeVar

from sqlalchemy import Connection, Engine

from ...messages import DataError, Message, TreewrightError
from ...progress import Progress
from .address import Address
from .drivers import cancel_query, engine_for, prepare
from .sqlite import UnlockedConnection

Item = TypeVar("Item")

_WAITING = Message("Waiting for the database")
_PAUSE = 0.05
_INTERRUPTIONS = 10


def connected(
    address: Address, work: Callable[[Connection], Iterator[Item]], progress: Progress
) -> Generator[Item, None, None]:
    """Yield what `work` yields. It runs on its own thread, since drivers block without limit."""
    job = _Job(address, engine_for(address), work)
    progress.report(_WAITING)
    job.thread.start()
    try:
        while not job.is_done or not job.results.empty():
            progress.check()
            with suppress(Empty):
                yield from job.results.get(timeout=_PAUSE)
        if job.error:
            raise job.error
    finally:
        job.stop()


class _Job(Generic[Item]):
    """A job runs some work on its own thread, and passes the results on through a queue."""

    def __init__(
        self, address: Address, engine: Engine, work: Callable[[Connection], Iterator[Item]]
    ) -> None:
        self._address, self._engine, self._work = address, engine, work
        self._driver: Any = None
        self._stopped = threading.Event()
        self.results: Queue[list[Item]] = Queue(2)
        self.is_done = False
        self.error: TreewrightError | None = None
        self.thread = threading.Thread(target=self._run, name="database", daemon=True)

    def _run(self) -> None:
        try:
            with self._engine.connect() as connection:
                self._driver = connection.connection.driver_connection
                prepare(connection, self._address.system)
                self._pass_on(connection)
                if isinstance(self._driver, UnlockedConnection):
                    self._driver.refuse_if_changed()
        except TreewrightError as error:
            self.error = error
        # Drivers raise what they like, from ValueError for an option to OSError for a socket.
        except Exception as error:
            self.error = self._refusal(error)
        self.is_done = True
        # Wakes the caller.
        with suppress(Full):
            self.results.put_nowait([])

    def _pass_on(self, connection: Connection) -> None:
        if self._stopped.is_set():
            return
        for item in self._work(connection):
            while not self._stopped.is_set():
                with suppress(Full):
                    self.results.put([item], timeout=_PAUSE)
                    break
            else:
                return

    def _refusal(self, error: Exception) -> DataError:
        cause = getattr(error, "orig", None) or error
        is_numbered = len(cause.args) == 2 and isinstance(cause.args[0], int)
        lines = str(cause.args[1] if is_numbered else cause).splitlines()
        # PostgreSQL quotes the line as it got it, inside our cursor's declaration.
        reason = " ".join(
            line.strip() for line in lines if not line.lstrip().startswith(("LINE ", "^"))
        )
        reason = self._address.hide_secrets(reason.strip())
        if self._driver is None:
            return DataError(
                "Cannot connect to {address}: {reason}", address=str(self._address), reason=reason
            )
        return DataError("The database refused the query: {reason}", reason=reason)

    def stop(self) -> None:
        self._stopped.set()
        if not self.is_done:
            stopper = threading.Thread(target=self._interrupt, daemon=True)
            stopper.start()
            # Long enough to tell a server that answers, and short for one that does not.
            stopper.join(0.3)

    def _interrupt(self) -> None:
        """Cancel the query, or the server would go on working for nobody."""
        # A request is lost if it comes just before the query, or between two fetches.
        for _ in range(_INTERRUPTIONS):
            with suppress(Exception):
                cancel_query(self._engine, self._driver)
            self.thread.join(1)
            if self.is_done:
                return
