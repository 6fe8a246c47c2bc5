"""What every group of the Tree window's actions is given, and the window's menus."""

from treewright.engine.messages import Message

from ....actions import Part
from ....widgets.window import Window
from ..panels.layout import Panels
from ..state import TreeState

TREE, NODE, BRANCH, VIEW = Message("Tree"), Message("Node"), Message("Branch"), Message("View")


class TreePart(Part):
    def __init__(self, window: Window, state: TreeState, panels: Panels) -> None:
        """Join a part to its window.

        The window runs jobs, opens dialogs and windows, and keeps the Console.
        """
        self.window, self.state, self.panels = window, state, panels
