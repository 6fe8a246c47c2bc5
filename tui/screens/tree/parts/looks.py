"""How the tree is drawn: its detail, zoom and colour."""

from functools import partial
from typing import Any

from treewright.engine.messages import Message

from ....actions import Action
from ....views.money import STATISTICS
from ....views.tree.boxes import Detail, Look, Zoom
from ..edits import CHOOSE_CLASS, choose_class
from .base import VIEW, TreePart

_DETAILS: dict[Detail, Message] = {
    "breakdown": Message("Class breakdown"),
    "distribution": Message("Class distribution"),
    "low": Message("Low detail"),
}
_COLOURS = {
    "class": Message("By class"),
    "decision": Message("By decision"),
    "none": Message("Plain"),
    "#4c9be8": Message("Blue"),
    "#3fa866": Message("Green"),
    "#e08a2e": Message("Orange"),
    "#e25d5d": Message("Red"),
    "#a873e0": Message("Purple"),
}
_ZOOMS = {
    Zoom.LARGE: Message("Large boxes"),
    Zoom.BOXES: Message("Boxes"),
    Zoom.LABELS: Message("Labels"),
    Zoom.IDS: Message("Numbers"),
    Zoom.CELLS: Message("One cell a node"),
}

_drawn = partial(Action, why_not="panels.why_not_use_drawing")
_detail = partial(_drawn, menu=VIEW, keywords=Message("view boxes shares"))
_zoom = partial(_drawn, menu=VIEW, keywords=Message("view scale overview"))
_colour = partial(Action, menu=VIEW, keywords=Message("color paint"))


class Looks(TreePart):
    ACTIONS = (
        *(
            _detail("look", text, args=("detail", detail), checked="looks")
            for detail, text in _DETAILS.items()
        ),
        _detail("next_detail", Message("Next kind of detail"), "d"),
        _detail(
            "choose_class",
            CHOOSE_CLASS,
            "c",
            why_not="state.why_not_use_classes",
            keywords=Message("positive event outcome"),
        ),
        *(
            _detail(
                "look",
                text,
                args=("statistic", statistic),
                checked="looks",
                why_not="state.why_not_use_measures",
                keywords=Message("money total average"),
            )
            for statistic, text in STATISTICS.items()
        ),
        _zoom("zoom", Message("Zoom in"), "+ =", args=(1,)),
        _zoom("zoom", Message("Zoom out"), "-", args=(-1,), footer=Message("zoom out")),
        _zoom("default_zoom", Message("Default size"), "0"),
        *(
            _zoom("look", Message("Zoom: {text}", text=text), args=("zoom", zoom), checked="looks")
            for zoom, text in _ZOOMS.items()
        ),
        _zoom(
            "outline",
            Message("Outline"),
            "o",
            checked="uses_outline",
            keywords=Message("view list text indented"),
        ),
        *(
            _colour(
                "look",
                Message("Colour: {text}", text=text),
                args=("colour", colour),
                checked="looks",
            )
            for colour, text in _COLOURS.items()
        ),
    )

    def looks(self, aspect: str, value: object) -> bool:
        return bool(getattr(self.state.view.look, aspect) == value)

    def action_look(self, aspect: str, value: Any) -> None:
        if aspect in ("detail", "zoom"):
            self.panels.use_outline(False)
        self.state.set_look(**{aspect: value})

    def action_zoom(self, step: int) -> None:
        zoom = self.state.view.look.zoom + step
        self.action_look("zoom", Zoom(min(max(zoom, min(Zoom)), max(Zoom))))

    def action_default_zoom(self) -> None:
        self.action_look("zoom", Look().zoom)

    def action_next_detail(self) -> None:
        details = list(_DETAILS)
        detail = details[(details.index(self.state.view.look.detail) + 1) % len(details)]
        self.action_look("detail", detail)
        self.window.tell(_DETAILS[detail])

    def action_choose_class(self) -> None:
        choose_class(self.window, self.state)

    def uses_outline(self) -> bool:
        return self.panels.outline.display

    def action_outline(self) -> None:
        self.panels.use_outline(not self.uses_outline())
        self.panels.show_selection()
