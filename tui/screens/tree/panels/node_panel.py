"""The selected node in full, and its variables ranked by goodness of split."""

from collections.abc import Callable, Mapping, Sequence

from rich.style import Style
from rich.text import Text

from treewright.engine.messages import Message
from treewright.engine.progress import Progress
from treewright.engine.tree.study import Goodness, NodeStudy

from ....actions import Action
from ....delay import Delay
from ....language import _, say
from ....notices import attempt, complain, tell
from ....themes import palette
from ....views.grid import Grid
from ....views.importance import goodness_grid
from ....views.text import Line
from ....views.tree.facts import node_facts
from ....widgets.bar_table import BarTable
from ....widgets.containers import is_shown
from ....widgets.rows import DOWN, UP
from ....widgets.sheet import Sheet, segments_of
from ....widgets.window import WORKING, Window
from ..splitting.opening import open_split_dialog
from ..state import TreeState
from ..view_state import ViewState
from .resizable import ResizablePanel

# On more cells than this, ranking starts only once the selection has rested for a moment.
MANY_CELLS, REST = 500_000, 0.2
# In a narrower list, bars would leave too little of the names.
ROOM_FOR_BARS = 46


class Facts(Sheet, can_focus=True):
    """Shows the node's facts. It has no scroll bar, which would cost a layout with every key."""

    DEFAULT_CSS = "Facts { height: 3fr; padding: 0 1; }"
    ACTIONS = (
        Action("lines", UP, "up k", args=(-1,), movement=True),
        Action("lines", DOWN, "down j", args=(1,), movement=True),
        Action("lines", Message("Page up"), "pageup", args=(-10,), movement=True),
        Action("lines", Message("Page down"), "pagedown", args=(10,), movement=True),
    )

    def __init__(self, view: ViewState) -> None:
        super().__init__(id="facts")
        self.view = view
        self.top = 0

    def draw(self) -> list[Line]:
        view, styles, (width, height), console = self.view, palette(), self.size, self.app.console
        lines: list[Text] = []
        for fact in node_facts(view.nodes, view.selected, styles, width):
            lines += [fact] if fact.cell_len <= width else fact.wrap(console, width)
        self.top = max(min(self.top, len(lines) - height), 0)
        lines = lines[self.top :]
        if len(lines) > height:
            more = _("more") if self.has_focus else _("more: tab leads here")
            lines[height - 1 :] = [
                Text(f"▾ {more}", styles.accent if self.has_focus else styles.dim)
            ]
        lines += [Text()] * (height - len(lines))
        return [segments_of(line, console) for line in lines]

    def action_lines(self, lines: int) -> None:
        self.top += lines
        self.repaint()

    def on_mouse_scroll_down(self) -> None:
        self.action_lines(2)

    def on_mouse_scroll_up(self) -> None:
        self.action_lines(-2)

    def on_focus(self) -> None:
        self.repaint()

    def on_blur(self) -> None:
        self.repaint()


class Ranking(BarTable):
    DEFAULT_CSS = """
    Ranking {
        height: 2fr; min-height: 4;
        border-top: solid $border-blurred; border-title-color: $text-muted;
    }
    """
    ACTIONS = (
        Action(
            "split",
            Message("Split on this variable…"),
            "enter",
            footer=Message("split"),
            why_not="why_not_use_rows",
            keywords=Message("manual hand cut threshold"),
        ),
        *BarTable.ACTIONS,
    )

    def __init__(self) -> None:
        super().__init__(id="ranking", stretch=0, file_name="goodness.csv")
        self._ranked: Sequence[Goodness] = ()
        self._held_out: Mapping[str, float] | None = None
        self._has_bars = False
        self.relabel()

    def show_ranked(self, ranked: Sequence[Goodness], held_out: Mapping[str, float] | None) -> None:
        """Show the variables by goodness. `held_out` is None while it is still being worked out."""
        self._ranked, self._held_out = ranked, held_out
        self.show(goodness_grid(ranked, held_out, with_bars=self._has_bars))

    def show_reason(self, reason: Message, rows: int) -> None:
        """Say why there is no ranking. The table keeps its size, to spare the screen a layout."""
        self._ranked = ()
        headings = goodness_grid([], None, with_bars=self._has_bars).headings
        empty = [None] * (len(headings) - 1)
        self.show(Grid(headings, rows, lambda at: [None if at else say(reason), *empty]), cursor=0)

    def relabel(self) -> None:
        self.border_title = Text(_("Goodness of split"))
        if self._ranked:
            self.show_ranked(self._ranked, self._held_out)

    def on_resize(self) -> None:
        if self._has_bars != (self.size.width >= ROOM_FOR_BARS):
            self._has_bars = not self._has_bars
            self.relabel()

    def _cell_style(self, row: int, column: int) -> Style | None:
        return super()._cell_style(row, column) if self._has_bars else None

    def action_split(self) -> None:
        self.key_enter()


class NodePanel(ResizablePanel):
    def __init__(
        self, window: Window, state: TreeState, grow: Callable[[str, int, int], object]
    ) -> None:
        self.window, self.state = window, state
        self.facts = Facts(state.view)
        self.ranking = Ranking()
        self.ranking.display = not state.is_foreign
        # What the ranking is of, or is being made for.
        self._studied: object = None
        self._resting = Delay(self, REST, self.rank)
        self._resting_for_held_out = Delay(self, REST, self._judge)
        self._study: NodeStudy | None = None
        self._is_judged = False
        self._ranked: list[Goodness] = []
        # Enter was pressed on it while the variables were still being ranked.
        self._wanted_row: int | None = None
        super().__init__(Message("Node"), self.facts, self.ranking, id="node", grow=grow)

    def update(self) -> None:
        state, view = self.state, self.state.view
        wanted = view.nodes, view.selected
        if not is_shown(self):
            self._stop_ranking()
            self._studied = self._studied if self._is_judged and wanted == self._studied else None
            return
        if wanted == self._studied:
            return
        self._studied = wanted
        self._stop_ranking()
        self.facts.top = 0
        self.facts.repaint()
        if state.is_foreign:
            return
        if (data := state.model.data) is None:
            self._clear(Message("No data is attached."))
            return
        self._clear(WORKING)
        if data.train.values.size > MANY_CELLS:
            self._resting.restart()
        else:
            self.rank()

    def _stop_ranking(self) -> None:
        self._resting.stop()
        self._resting_for_held_out.stop()
        self.window.drop_job("held out")
        self.window.drop_job("ranking")

    def rank(self) -> None:
        """Rank the variables now, unless that is done or under way."""
        window, state = self.window, self.state
        if self._study or "ranking" in window.jobs or state.model.data is None:
            return
        self._stop_ranking()
        model, node_id = state.model, state.node_id

        def work(progress: Progress) -> tuple[NodeStudy, list[Goodness]]:
            study = NodeStudy(model, node_id, progress)
            return study, study.ranked(progress)

        window.compute(work, self._show_ranked, failed=self._failed, slot="ranking")

    def on_descendant_focus(self) -> None:
        if self.screen.focused is self.ranking:
            self.rank()
            if not (self._is_judged or "held out" in self.window.jobs):
                self._judge()

    def _clear(self, reason: Message) -> None:
        self._study, self._ranked, self._wanted_row, self._is_judged = None, [], None, False
        self.ranking.show_reason(reason, len(self.state.model.task.variables))

    def _show_ranked(self, result: tuple[NodeStudy, list[Goodness]]) -> None:
        self._study, self._ranked = result
        self.ranking.show_ranked(self._ranked, None)
        if self.screen.focused is not self.ranking:
            self._resting_for_held_out.restart()
            return
        self._judge()
        if self._wanted_row is not None:
            self._split_on(self._wanted_row)

    def _judge(self) -> None:
        """Add the held-out goodness. It takes longer than the ranking, so it comes after it."""

        def done(held_out: dict[str, float]) -> None:
            self._is_judged = True
            self.ranking.show_ranked(self._ranked, held_out)

        self._resting_for_held_out.stop()
        if self._study:
            work = self._study.held_out_goodness
            self.window.run_job(WORKING, work, done, slot="held out", is_optional=True)

    def _failed(self, error: Exception) -> None:
        self._clear(Message("Cancelled."))
        complain(self, error)

    def on_rows_activated(self, event: Ranking.Activated) -> None:
        self._split_on(event.row)

    def _split_on(self, row: int) -> None:
        if reason := self.state.why_not_use_data():
            tell(self, reason)
        elif self._study:
            attempt(
                self, open_split_dialog, self.window, self.state, self._study, self._ranked[row]
            )
        else:
            self._wanted_row = row
            self.rank()
