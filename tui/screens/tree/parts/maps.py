"""Going to the map, and choosing where it stands."""

from functools import partial

from treewright.engine.messages import Message

from ....actions import PREFERENCES, Action
from ..panels.arrangement import MapPlace
from ..panels.map_view import MapView
from .base import VIEW, TreePart

_MAP_PLACES = {
    "docked": Message("Map: docked"),
    "floating": Message("Map: on top of the tree"),
    "detached": Message("Map: in its own window"),
    "hidden": Message("Map: hidden"),
}

_map = partial(Action, menu=VIEW, keywords=Message("overview minimap navigate"))


class Maps(TreePart):
    ACTIONS = (
        _map("visit", Message("Go to the map"), "M"),
        *(
            _map(
                "place", text, args=(place,), checked="is_at", why_not="panels.why_not_use_drawing"
            )
            for place, text in _MAP_PLACES.items()
        ),
        _map("toggle", Message("Show the map"), menu=PREFERENCES, checked="is_shown"),
    )

    def action_visit(self) -> None:
        """Put the focus on the map, or hide the map if the focus is there."""
        panels = self.panels
        if panels.map_window:
            self.window.desktop.bring_to_front(panels.map_window)
            return
        if panels.why_not_use_drawing():
            panels.tabs.open("tree")
        panels.use_outline(False)
        if not self.is_shown() or self.window.screen.focused in panels.maps:
            self.action_toggle()
        else:
            panels.restore()
        if self.is_shown():
            panels.focus_on(panels.maps[self.is_at("floating")])

    def is_at(self, place: MapPlace) -> bool:
        return self.panels.map_place == place

    def is_shown(self) -> bool:
        return not self.is_at("hidden")

    def action_toggle(self) -> None:
        usual: MapPlace = "docked" if self.panels.is_roomy else "floating"
        self.action_place("hidden" if self.is_shown() else usual)

    def action_place(self, place: MapPlace) -> None:
        window, panels = self.window, self.panels
        panels.arrangement.map = place
        panels.restore()
        if place != "detached":
            panels.close_map_window()
        elif panels.map_window:
            window.desktop.bring_to_front(panels.map_window)
        else:
            view = MapView(panels.canvas, self._come_back)
            window.open_window(
                "map", view=view, tree=window, opened=panels.adopt_map, closed=panels.release_map
            )

    def _come_back(self, node: int) -> None:
        self.window.desktop.bring_to_front(self.window)
        self.state.go_to(node)
