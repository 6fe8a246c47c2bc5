"""What the split dialog does for any variable: preview, search for the best bands, and split."""

from collections.abc import Callable
from functools import partial, wraps
from typing import Any, ClassVar

from textual.app import ComposeResult

from treewright.engine.messages import Message, TreewrightError
from treewright.engine.progress import Progress
from treewright.engine.tree.bands.chain import MOST_BANDS, Bands, Blanks
from treewright.engine.tree.bands.figures import BandFigures
from treewright.engine.tree.editing import split_node
from treewright.engine.tree.editing.hand_splits import with_hand_branch
from treewright.engine.tree.model import Model
from treewright.engine.tree.nodes.splits import Categories, Split, Threshold

from ....actions import Action
from ....language import verbatim
from ....views.bands import cost_of_rounding, worth
from ....widgets.dialogs import CLOSE, Dialog
from ....widgets.labels import Caption
from ....widgets.window import WORKING
from ..edits import edit_node
from .captions import goodness_line, options_line
from .children import Children
from .subject import Subject


def in_turn(action: Callable[..., None]) -> Callable[..., None]:
    """Have an action wait for the best bands, if its key was typed ahead of them."""

    @wraps(action)
    def now_or_later(dialog: "SplitDialog", *arguments: object) -> None:
        if "bands" in dialog.tree_window.jobs:
            dialog.waiting.append(partial(now_or_later, dialog, *arguments))
        else:
            action(dialog, *arguments)

    return now_or_later


class SplitDialog(Dialog):
    """Previews a split as it is chosen. A subclass gives the controls, and the bands."""

    DEFAULT_CSS = """
    SplitDialog > Panel { width: 110; height: 36; }
    SplitDialog Horizontal { height: 1; }
    SplitDialog Horizontal > Caption { width: auto; margin-right: 1; }
    """
    ACTIONS: ClassVar[tuple[Action, ...]] = (
        CLOSE,
        Action("accept", Message("Split"), "enter"),
        Action("blanks", Message("Blanks"), "b tab"),
        Action("best_bands", Message("More bands"), ">", args=(1,)),
        Action("best_bands", Message("Fewer bands"), "<", args=(-1,)),
        Action("monotone", Message("Monotone"), "m"),
        Action("keep", Message("Keep the branch below"), "K"),
    )

    def __init__(self, subject: Subject, hint: Message) -> None:
        state, study = subject.state, subject.study
        self.subject, self.tree_window, self.state = subject, subject.window, state
        self.variable = subject.best.variable
        title = Message("Split node {node} on {name}", node=state.node_id, name=self.variable.name)
        super().__init__(title, hint)
        tree, node = study.model.shown, study.node
        index = tree.task.index_of(self.variable.name)
        is_same = bool(tree.split_variable[node] == index)
        # A split that was made by hand opens as it is, to be adjusted.
        self.present = Bands.of_node(tree, node) if is_same and tree.is_manual[node] else None
        self.blanks: Blanks = self.present.blanks if self.present else None
        self.has_branch = not tree.is_leaf[tree.children(node)].all()
        self.keeps_branch = subject.keep_branch and self.has_branch
        self.is_monotone = self._is_constrained = bool(tree.task.directions[index])
        # How many bands the last search found, and how many it was asked for.
        self._last_search = 0, 0
        self.waiting: list[Callable[[], None]] = []
        self.figures, self.note = Caption(), Caption(classes="warning")
        self.figures.styles.height = 2
        self.options = Caption(classes="muted")
        self.children_view = Children(state.model, state.view.look, state.class_name)

    # What a subclass gives

    def controls(self) -> ComposeResult:
        raise NotImplementedError

    def bands(self) -> Bands:
        """Read the cuts or the groups from the controls, and leave the blanks open."""
        raise NotImplementedError

    def take(self, bands: Bands) -> None:
        """Put cuts or groups into the controls."""
        raise NotImplementedError

    def current_band(self) -> int:
        raise NotImplementedError

    def follow(self) -> None:
        """Bring up to date whatever else shows the bands."""

    # The preview

    def body(self) -> ComposeResult:
        yield from (*self.controls(), self.figures, self.children_view, self.note, self.options)

    def on_mount(self) -> None:
        self._show_options()
        self.try_out()

    def on_unmount(self) -> None:
        self.drop_search()
        self.tree_window.drop_job("preview")

    def _count(self) -> int:
        """Count the bands of known values. While the controls make no sense, that is two."""
        try:
            return self.bands().count
        except TreewrightError:
            return 2

    def proposal(self) -> Split | Bands:
        bands = self.bands()
        count = bands.count
        if isinstance(self.blanks, int) and self.blanks >= max(count, 2):
            self.blanks = None
        if count > 2 or self.blanks == "own" or not (bands.cuts or bands.groups):
            return Bands(bands.variable, bands.cuts, bands.groups, self.blanks)
        name, goes_left = bands.variable, None if self.blanks is None else self.blanks == 0
        condition = (
            Threshold(name, bands.cuts[0]) if bands.cuts else Categories(name, bands.groups[0])
        )
        return Split(condition, goes_left)

    def try_out(
        self,
        *,
        and_split: bool = False,
        unrounded: Split | Bands | None = None,
        note: Message | None = None,
    ) -> None:
        """Work out the figures in a job. They are compared with those of `unrounded`."""
        try:
            split = self.proposal()
        except TreewrightError as error:
            self.tree_window.drop_job("preview")
            self.refuse(error)
            return
        self.follow()
        study, class_name = self.subject.study, self.state.class_name

        def work(progress: Progress) -> tuple[BandFigures, list[Message]]:
            figures = study.figures(split, class_name, progress)
            notes = [*with_hand_branch(study.model, study.node, figures.preview).notices]
            if unrounded:
                notes.append(cost_of_rounding(study.figures(unrounded, class_name), figures))
            return figures, [*notes, *filter(None, [note])]

        def done(result: tuple[BandFigures, list[Message]]) -> None:
            if and_split:
                self.answer(self._split, split)
            else:
                self._show(*result)

        self._compute(work, done, "preview")

    def _compute(
        self, work: Callable[[Progress], Any], done: Callable[[Any], None], slot: str
    ) -> None:
        """Run a job. If it takes a while, the line at the foot answers the key meanwhile."""

        def after_the_answer(progress: Progress) -> Any:
            progress.report(WORKING)
            return work(progress)

        self.tree_window.compute(after_the_answer, done, failed=self.refuse, slot=slot)
        if slot in self.tree_window.jobs:
            self.say_below(WORKING)

    def _show(self, figures: BandFigures | None, notes: list[Message]) -> None:
        goodness = goodness_line(self.subject, figures, self.blanks, self._count())
        self.figures.show(goodness, worth(figures) if figures else verbatim(""))
        self.children_view.show(figures, self.current_band())
        self.note.show(*notes)
        self.note.display = bool(notes)
        if figures:
            self.say_below(None)

    def _show_options(self) -> None:
        keeps = self.keeps_branch if self.has_branch else None
        self.options.show(options_line(self.variable, self.is_monotone, keeps))

    def refuse(self, error: Exception) -> None:
        self.waiting.clear()
        self._show(None, [])
        super().refuse(error)

    # The actions

    @in_turn
    def action_accept(self) -> None:
        self.try_out(and_split=True)

    def _split(self, split: Split | Bands) -> None:
        def operation(model: Model, node_id: int, progress: Progress) -> Model:
            return split_node(model, node_id, split, progress, keep_branch=self.keeps_branch)

        step = Message(
            "Split node {node} on {name}.", node=self.state.node_id, name=self.variable.name
        )
        edit_node(self.tree_window, self.state, operation, step)
        self.tree_window.back()

    @in_turn
    def action_blanks(self) -> None:
        own: list[Blanks] = ["own"] if self.subject.blank_rows else []
        count = self._count()
        # With several bands, a band of their own is what is wanted most often.
        ways = [None, *own, *range(count)] if count > 2 else [None, 0, 1, *own]
        self.blanks = (
            ways[(ways.index(self.blanks) + 1) % len(ways)] if self.blanks in ways else None
        )
        self.try_out()

    def action_keep(self) -> None:
        self.keeps_branch = self.has_branch and not self.keeps_branch
        self._show_options()

    @in_turn
    def action_monotone(self) -> None:
        if self.variable.has_order:
            self.is_monotone = not self.is_monotone
            self._show_options()
            if self._count() > 2:
                self.action_best_bands(0)

    @in_turn
    def action_best_bands(self, more: int) -> None:
        """Search for the best bands, with so many more than there are now."""
        found, asked = self._last_search
        # Where the last search found fewer than it was asked for, the next goes further still.
        now = asked if found == self._count() and more >= 0 else self._count()
        count = min(max(now + more, 2), MOST_BANDS)
        class_name = self.state.class_name
        # The other constraints of the tree hold, unless its own on this variable was switched off.
        monotone = self.is_monotone or (False if self._is_constrained else None)

        def done(bands: Bands) -> None:
            found = bands.count
            self._last_search = max(found, 2), count
            if found > 1:
                self.take(bands)
            too_few = Message("Within the limits, {count} bands do no better.", count=count)
            self.try_out(note=too_few if found < count else None)
            waiting, self.waiting = self.waiting, []
            for action in waiting:
                action()

        self._compute(lambda _: self.subject.best_bands(count, monotone, class_name), done, "bands")

    def drop_search(self) -> None:
        self.waiting.clear()
        self.tree_window.drop_job("bands")
