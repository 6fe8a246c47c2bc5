"""Running kernels on all cores. They release the GIL, so threads are enough."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from copy import copy
from typing import Self, TypeVar

from .progress import Progress

Item = TypeVar("Item")
Result = TypeVar("Result")


def core_count() -> int:
    """Count the cores that this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Workers:
    """These are the threads of one job, with that job's progress. Use them in a `with` block."""

    def __init__(self, threads: int | None = None, progress: Progress | None = None) -> None:
        self.count = threads or core_count()
        self.progress = progress or Progress()
        self._pool = ThreadPoolExecutor(self.count - 1, "treewright") if self.count > 1 else None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        if self._pool:
            self._pool.shutdown()

    def alone(self) -> "Workers":
        """Return one-thread Workers, for a task that already runs on one of these threads."""
        return Workers(1, self.progress.silent())

    def quiet(self) -> "Workers":
        """Return these threads for a step of a larger job, which reports the progress itself."""
        quiet = copy(self)
        quiet.progress = self.progress.silent()
        return quiet

    def map(self, work: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
        """Work on the items in parallel, and return the results in their order.

        Cancelling takes effect between items.
        """
        results: dict[int, Result] = {}
        waiting = iter(range(len(items)))

        def drain() -> None:
            try:
                for index in waiting:
                    self.progress.check()
                    results[index] = work(items[index])
            except KeyboardInterrupt:
                self.progress.cancel()
                raise
            finally:
                # After an error, leave nothing for the other threads to start.
                list(waiting)

        # The calling thread works too: waking another costs as much as a small task.
        helpers = range(min(self.count, len(items)) - 1)
        others = [self._pool.submit(drain) for _ in helpers] if self._pool else []
        drain()
        for other in others:
            other.result()
        return [results[index] for index in range(len(items))]
