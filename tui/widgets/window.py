"""What every window has: a title, actions, long jobs, a line in the Console and recovery."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, ClassVar, Protocol, TypeVar, cast

from textual.app import App
from textual.dom import DOMNode
from textual.geometry import Size
from textual.message import Message as Event
from textual.widget import Widget

from treewright.engine.messages import Cancelled, Message
from treewright.engine.progress import Progress

from ..actions import Action, Part
from ..jobs import Job
from ..journal import Step
from ..notices import attempt, complain, tell
from ..pauses import last_key
from ..preferences import Preferences
from ..recovery import Leftover
from .containers import Vertical
from .tabs import Tabs

Result = TypeVar("Result")

WORKING = Message("Working")
# The seconds that `compute` waits.
MOMENT = 0.012


class Desktop(Protocol):
    """Says what a window may ask of the screen that holds it, which is in screens/desktop."""

    preferences: Preferences
    # What the Console lists.
    steps: list[Step]

    @property
    def app(self) -> App[Any]: ...

    @property
    def is_running(self) -> bool: ...

    @property
    def windows(self) -> Sequence["Window"]:
        """List the open windows, the oldest first."""

    @property
    def window(self) -> "Window | None":
        """Give the window in front."""

    @property
    def inputs(self) -> Sequence[Path | str]:
        """List the files that any window reads, which nothing that is saved may replace."""

    @property
    def room(self) -> Size:
        """Give the size that a window has when it is in front."""

    def open_window(
        self,
        kind: str,
        keywords: dict[str, Any] | None = None,
        *,
        in_front: bool = True,
        restores: Leftover | None = None,
    ) -> None:
        """Open a window of a kind in screens/kinds.py, made with these keywords."""

    def bring_to_front(self, window: "Window") -> None: ...

    def close_window(self, window: "Window") -> None: ...

    def perform(self, action: Action) -> None:
        """Perform one of the desktop's own actions, as its key would."""

    def run_job(
        self, label: Message, work: Callable[[Progress], Any], done: Callable[[Any], object]
    ) -> None:
        """Run work that belongs to no window yet. Its progress shows in the one in front."""

    def record(self, step: Step) -> None:
        """Add a step to the Console."""

    def autosave_soon(self, window: "Window") -> None:
        """Take the window's snapshot, to be written for recovery in a moment."""

    def refresh_bars(self) -> None:
        """Bring the menu bar and the footer up to date."""

    def after_first_paint(self, then: Callable[[], object]) -> None:
        """Put off work until there is something to see, since threads that import hold the GIL."""

    def ask_in_turn(self, ask: Callable[[], object], window: "Window | None" = None) -> None:
        """Put off a question that no key led to, so that it takes no keys from an open dialog.

        One that belongs to a window also waits until that window is in front.
        """


@dataclass
class JobEnded(Event, bubble=False):
    job: Job
    slot: Hashable
    done: Callable[[Any], object]
    failed: Callable[[Exception], object] | None


class Window(Vertical):
    """Fills the desktop. It stays mounted, and its jobs go on, while it is hidden."""

    NAME: ClassVar[Message]
    ACTIONS: ClassVar[tuple[Action, ...]] = ()
    # The id of the widget that has or holds the focus at first. By default, the first that can.
    FIRST_FOCUS: ClassVar[str | None] = None

    # Set by the desktop before the window is mounted.
    desktop: Desktop
    kind: str
    # It tells the windows of one kind apart.
    number = 1
    # Set by a window that has them.
    tabs: Tabs | None = None
    parts: Sequence[Part] = ()

    def __init__(self) -> None:
        super().__init__()
        self.jobs: dict[Hashable, Job] = {}
        self.last_focus: Widget | None = None
        self._job_seconds: float | None = None

    # What a window may override.

    @property
    def subject(self) -> Message | str | None:
        """Say what the window is about, such as a file's name, for its title."""
        return None

    @property
    def inputs(self) -> Sequence[Path | str]:
        """List the files that the window reads, its data first. Nothing may be saved over them."""
        return ()

    def relabel(self) -> None:
        """Make anew whatever depends on the language or the theme, which has changed."""

    def unsaved(self) -> Message | None:
        """Say what closing would lose, if anything. The user is then asked first."""
        return None

    def back(self) -> None:
        """Answer escape, when there is no job to cancel."""

    def snapshot(self) -> Callable[[Path], object] | None:
        """Give a function that writes the work to a file, on another thread, if there is any."""
        return None

    @classmethod
    def restore(cls, path: Path, progress: Progress) -> dict[str, Any]:
        """Read such a file, on another thread, and give the keywords for a new window."""
        raise NotImplementedError

    # What a window may call.

    @property
    def title(self) -> Message:
        """Name the window, as in "Tree 2: loans.csv". The number stands where it is not cut off."""
        name = self.NAME
        if self.number > 1:
            name = Message("{title} {number}", title=name, number=self.number)
        return Message("{title}: {text}", title=name, text=self.subject) if self.subject else name

    @property
    def preferences(self) -> Preferences:
        return self.desktop.preferences

    def open_window(self, kind: str, **keywords: Any) -> None:
        """Open a window of a kind in screens/kinds.py. It comes to the front if this one is."""
        self.desktop.open_window(kind, keywords, in_front=self.desktop.window is self)

    def changed(self) -> None:
        """Tell the desktop that the work has changed, for its snapshot and its title."""
        self.desktop.autosave_soon(self)
        self.desktop.refresh_bars()

    def tell(self, *messages: Message) -> None:
        tell(self, *messages)

    def record(
        self,
        message: Message,
        *,
        notices: Sequence[Message] = (),
        command: Sequence[object] = (),
        details: Sequence[Message] = (),
    ) -> None:
        """Add a step to the Console. Within a job's `done`, it gets the job's time.

        `command` holds the words after `treewright` in the batch command that repeats the step.
        """
        words = [str(word) for word in command]
        self.desktop.record(Step(message, self._job_seconds, tuple(notices), words, tuple(details)))

    def saved(
        self, path: Path, command: Sequence[object] = (), notices: Sequence[Message] = ()
    ) -> None:
        message = Message("Saved {path}.", path=str(path))
        self.record(message, command=command, notices=notices)
        self.tell(message, *notices)

    def run_job(
        self,
        label: Message,
        work: Callable[[Progress], Result],
        done: Callable[[Result], object],
        *,
        failed: Callable[[Exception], object] | None = None,
        slot: Hashable = "main",
        is_optional: bool = False,
    ) -> None:
        """Run `work` in a thread, then `done` here. It cancels the job that had the same `slot`.

        An error is shown as a sentence. With `failed`, that gets it instead, and gets Cancelled
        when the user presses escape. An optional job only adds to what is shown, so the footer
        does not show it, and neither escape nor closing the window stops at it.
        """
        self.drop_job(slot)
        job = Job(label, work, lambda job: self.post_message(JobEnded(job, slot, done, failed)))
        job.on_cancel = partial(failed, Cancelled()) if failed else None
        job.is_optional = is_optional
        self.jobs[slot] = job
        self.desktop.after_first_paint(job.thread.start)
        self.desktop.refresh_bars()

    def compute(
        self,
        work: Callable[[Progress], Result],
        done: Callable[[Result], object],
        *,
        failed: Callable[[Exception], object] | None = None,
        slot: Hashable = "main",
        label: Message = WORKING,
        moments: int = 1,
    ) -> None:
        """Run a job that is mostly brief. If it is, `done` is called before the screen is drawn."""
        self.run_job(label, work, done, failed=failed, slot=slot)
        job = self.jobs[slot]
        if job.thread.ident:
            last_key.answer_waits_for(job.thread, moments * MOMENT)
            if not job.thread.is_alive():
                self.on_job_ended(JobEnded(job, slot, done, failed))

    @property
    def awaited_jobs(self) -> list[Job]:
        """List the jobs that the user is waiting for."""
        return [job for job in self.jobs.values() if not job.is_optional]

    def drop_job(self, slot: Hashable) -> None:
        """Cancel a job quietly, because its result would be out of date."""
        if job := self.jobs.pop(slot, None):
            job.progress.cancel()

    def cancel_jobs(self) -> None:
        """Cancel all jobs. Their threads end when they next look, and their results are dropped."""
        jobs, self.jobs = self.jobs, {}
        for job in jobs.values():
            job.progress.cancel()
            if job.on_cancel:
                attempt(self, job.on_cancel)

    def on_job_ended(self, event: JobEnded) -> None:
        job = event.job
        if self.jobs.get(event.slot) is not job:
            return
        del self.jobs[event.slot]
        if job.error is None:
            outer, self._job_seconds = self._job_seconds, job.seconds
            attempt(self, event.done, job.result)
            self._job_seconds = outer
        elif event.failed:
            attempt(self, event.failed, job.error)
        else:
            complain(self, job.error)
        self.desktop.refresh_bars()

    def on_unmount(self) -> None:
        for job in self.jobs.values():
            job.progress.cancel()

    # The keys of a window's tabs work from any of its panels.

    def actions(self) -> Sequence[Action]:
        """Override this, and add to what it gives, where the table varies."""
        if self.tabs is None:
            return self.ACTIONS
        openers = (
            Action(
                "open_tab",
                Message("Tab: {name}", name=tab.title),
                str(key),
                args=(tab.id,),
                keywords=tab.keywords,
            )
            for key, tab in enumerate(self.tabs.all, 1)
        )
        return (*self.ACTIONS, *_TAB_STEPS, *openers)

    def action_open_tab(self, tab_id: str) -> None:
        cast(Tabs, self.tabs).open(tab_id, in_passing=True)

    def action_step_tab(self, step: int) -> None:
        cast(Tabs, self.tabs).step(step)


_TAB_STEPS = (
    Action(
        "step_tab",
        Message("Next tab"),
        "] ctrl+pagedown",
        minor=True,
        args=(1,),
        movement=True,
        footer=Message("next tab"),
    ),
    Action("step_tab", Message("Previous tab"), "[ ctrl+pageup", args=(-1,), movement=True),
)


def window_of(node: DOMNode) -> Window:
    """Find the window that holds a widget or, if a dialog holds it, the window under that."""
    around = (each for each in node.ancestors_with_self if isinstance(each, Window))
    window = next(around, None) or front_window(node)
    assert window is not None
    return window


def front_window(node: DOMNode) -> Window | None:
    """Find the window in front, from anywhere in the app, a dialog included."""
    return cast(Desktop, node.app.screen_stack[0]).window
