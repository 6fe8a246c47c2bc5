"""The split dialog for a number or a date."""

import math
import re
from dataclasses import replace

import numpy as np
from textual.app import ComposeResult
from textual.widgets import Input
from textual.widgets.input import Selection

from treewright.engine.data.values.formatting import parse_value
from treewright.engine.exchange.export.wording import value_text
from treewright.engine.messages import Message
from treewright.engine.tree.bands.chain import Bands
from treewright.engine.tree.nodes.splits import Threshold
from treewright.engine.tree.study import Curve

from ....actions import Action
from ....language import _, verbatim
from ....views.charts import goodness_plot
from ....views.series import Axis
from ....widgets.chart import Chart
from ....widgets.containers import Horizontal
from ....widgets.dialogs import LineInput
from ....widgets.labels import Caption
from ....widgets.rows import DOWN, LEFT, RIGHT, UP
from .dialog import SplitDialog, in_turn
from .subject import Subject

# A comma with no space after it belongs to its number, and a time of day to its date.
_BETWEEN_CUTS = re.compile(r"[;,]?\s+(?!\s|\d+:)|;|,$")
_GAP = "  "


class _CutField(LineInput):
    """Takes the typed cuts, and leaves the arrows and the dialog's own letters to it."""

    def check_consume_key(self, key: str, character: str | None) -> bool:
        return character not in (*"bmrK<>",) and super().check_consume_key(key, character)


class CutDialog(SplitDialog):
    DEFAULT_CSS = "CutDialog LineInput { width: 1fr; }"
    ACTIONS = tuple(
        replace(action, panel="cut")
        for action in (
            *SplitDialog.ACTIONS,
            Action("move", LEFT, "left", args=(-1,)),
            Action("move", RIGHT, "right", args=(1,)),
            Action("leap", LEFT, "pagedown shift+left", args=(-1,)),
            Action("leap", RIGHT, "pageup shift+right", args=(1,)),
            Action("choose", UP, "up", args=(-1,)),
            Action("choose", DOWN, "down", args=(1,)),
            Action("best", Message("best"), "home"),
            Action("round", Message("Round the cuts"), "r"),
        )
    )

    def __init__(self, subject: Subject, curve: Curve) -> None:
        hint = Message("Type cuts, or ↑ ↓ ← → pgup pgdn · home best · b blanks · enter split")
        super().__init__(subject, hint)
        self.curve = curve
        condition = subject.best.split and subject.best.split.condition
        self.best_cuts = [condition.cut] if isinstance(condition, Threshold) else [*curve.cuts[:1]]
        self.cuts = list(self.present.cuts) if self.present else self.best_cuts
        # The arrows move the cut at this place.
        self.chosen = 0
        # While the field holds this text, the cuts have all of their digits.
        self._shown = self._text_of(self.cuts)
        self.field = _CutField(self._shown)
        self.field.id = "cut"
        self.chart = Chart(empty=Message("There is no cut to show."))

    def controls(self) -> ComposeResult:
        yield Horizontal(Caption(verbatim(f"{self.variable.name[:40]} <=")), self.field)
        yield self.chart

    def _text_of(self, cuts: list[float]) -> str:
        texts = (_("known") if math.isinf(cut) else value_text(self.variable, cut) for cut in cuts)
        return _GAP.join(texts)

    def bands(self) -> Bands:
        if self.field.value != self._shown:
            typed = filter(None, _BETWEEN_CUTS.split(self.field.value.strip()))
            self.cuts = sorted({parse_value(self.variable, text) for text in typed})
            self._shown = self.field.value
        self.chosen = max(min(self.chosen, len(self.cuts) - 1), 0)
        return Bands(self.variable.name, tuple(map(float, self.cuts)))

    def follow(self) -> None:
        across = Axis()
        if self.variable.kind == "date":
            across = Axis(format=lambda seconds: value_text(self.variable, seconds)[:10])
        self.chart.show(*goodness_plot(self.curve, self.cuts, self.chosen, across))

    def take(self, bands: Bands) -> None:
        self._put(list(bands.cuts))

    def current_band(self) -> int:
        return self.chosen

    def on_input_changed(self, event: Input.Changed) -> None:
        if event.value != self._shown:
            self.drop_search()
        self.try_out()

    def _put(self, cuts: list[float], *, only_chosen: bool = False) -> None:
        """Write cuts into the field, and select them all or the chosen one, for typing over."""
        self.cuts, self._shown = cuts, self._text_of(cuts)
        with self.field.prevent(Input.Changed):
            self.field.value = self._shown
        self.field.select_all()
        if only_chosen:
            stop = len(self._text_of(cuts[: self.chosen + 1]))
            start = stop - len(self._text_of(cuts[self.chosen : self.chosen + 1]))
            self.field.selection = Selection(start, stop)

    @in_turn
    def action_choose(self, way: int) -> None:
        if len(self.cuts) < 2:
            # With one cut there is none to choose, so these keys move it.
            self.action_move(-way)
            return
        self.chosen = (self.chosen + way) % len(self.cuts)
        self._put(self.cuts, only_chosen=True)
        self.try_out()

    @in_turn
    def action_move(self, steps: int) -> None:
        cuts, every, at = list(self.cuts or self.best_cuts), self.curve.cuts, self.chosen
        # A cut stays between its neighbours. Only a lone one can part the known from the blanks.
        first = every.searchsorted(cuts[at - 1], "right") if at else 0
        above = [*cuts, math.inf][at + 1] if len(cuts) > 1 else math.nan
        every = every[first : every.searchsorted(above)]
        if len(every):
            # From a typed cut, one step leads to the nearest on that side.
            place = np.searchsorted(every, cuts[at], "left" if steps < 0 else "right") - (steps > 0)
            cuts[at] = every[min(max(int(place) + steps, 0), len(every) - 1)]
            self._put(cuts, only_chosen=True)
            self.try_out()

    def action_leap(self, way: int) -> None:
        self.action_move(way * max(len(self.curve.cuts) // 20, 2))

    @in_turn
    def action_best(self) -> None:
        if len(self.cuts) > 1:
            self.action_best_bands(0)
        else:
            self._put(self.best_cuts)
            self.try_out()

    @in_turn
    def action_round(self) -> None:
        unrounded = self.proposal()
        if np.isfinite(self.cuts).all():
            self._put(self.subject.study.rounded(self.variable.name, self.cuts))
            self.try_out(unrounded=unrounded)
