"""Pictures of every window, tab and dialog, to look at after a change of layout or of words.

`python -m tests.tui.pictures FOLDER --language de --size 80x24`
"""

import argparse
import os
import tempfile
from contextlib import chdir
from pathlib import Path

from tests.tui.every_window import PLACES, make_inputs, reach_filled, reach_place
from tests.tui.harness import running
from treewright.tui.screens.kinds import KINDS


def visit(user, name):
    """Go to a dialog, or to each tab of a window in turn, and yield a name for what is shown."""
    if name in PLACES:
        reach_place(user, name)
    elif tabs := reach_filled(user, name).tabs:
        for key, tab in enumerate(tabs.all, 1):
            user.press(str(key))
            yield f"{name}-{tab.id}"
        return
    yield name


def take_pictures(folder, names, size, preferences):
    for name in names:
        with running(size=size, preferences=preferences) as user:
            for shown in visit(user, name):
                user.picture(folder / f"{shown}.png")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("names", nargs="*", default=[*KINDS, *PLACES])
    parser.add_argument("--size", default="80x24")
    parser.add_argument("--language", default="en")
    parser.add_argument("--theme", default="dark")
    parser.add_argument("--ascii", action="store_true")
    arguments = parser.parse_args()
    target = arguments.folder.absolute()
    target.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as home, chdir(home):
        os.environ.update(XDG_CONFIG_HOME=home, XDG_STATE_HOME=home)
        os.environ.pop("NO_COLOR", None)
        make_inputs()
        chosen = {name: getattr(arguments, name) for name in ("language", "theme", "ascii")}
        take_pictures(target, arguments.names, tuple(map(int, arguments.size.split("x"))), chosen)
