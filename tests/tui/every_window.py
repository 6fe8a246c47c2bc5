"""Reaching a window of any kind with something in it, from small files in the current folder."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from tests.engine.random_models import DERIVED, raw_table
from tests.support import SAMPLES, run
from treewright.engine import (
    build_tree,
    decide_by_profit,
    expand_node,
    read_table,
    split_into_bands,
    split_into_groups,
)
from treewright.tui.screens.opening import open_path
from treewright.tui.screens.tree.parts.maps import Maps
from treewright.tui.widgets.tabs import Tabs

KEYWORDS = {
    "score": {"model": Path("model.xml")},
    "associations": {"path": Path("baskets.txt")},
    "database": {"address": "shop.db"},
}

# The keys that lead from a window on the loans to a dialog, by the name of its class. The tabs
# need no entry, unless there is more to them after some keys.
PLACES = {
    "Menu": ("tree", "m"),
    "CommandPalette": ("tree", "ctrl+p"),
    "KeyList": ("builder", "?"),
    "WindowList": ("builder", "f2"),
    "FileDialog": ("tree", "ctrl+s"),
    "Ask": ("tree", "/"),
    "Choose": ("builder", "enter"),
    "ExpressionDialog": ("builder", "6 d"),
    "OrderDialog": ("builder", "2 " + "down " * 8 + "o"),
    "ValidateDialog": ("builder", "v"),
    "CompareTab": ("tree", "S a enter down p C"),
    "CutDialog": ("tree", "G"),
    "GroupDialog": ("tree", "down G"),
    "MoneyDialog": ("tree", "$"),
    "DecideDialog": ("tree", "T"),
    "LabelDialog": ("tree", "N"),
    "PriorsDialog": ("tree", "%"),
    "StabilityDialog": ("tree", "I"),
    "Gains": ("tree", "O"),
}

# The keys that then fill a window's tabs.
FILLING = {"score": "r", "associations": "r", "database": "enter"}


def make_inputs():
    for name in ("penguins.csv", "cars.txt"):
        shutil.copy(SAMPLES / name, ".")
    Path("baskets.txt").write_text("tea,milk\ntea,milk,jam\njam,bread\ntea\n" * 5)
    run("build", "penguins.csv", "-o", "model.xml")
    with closing(sqlite3.connect("shop.db")) as shop:
        shop.executescript("CREATE TABLE sales(x, y); INSERT INTO sales VALUES (1, 'a'), (2, 'b');")


def reach(user, kind, table="penguins.csv"):
    desktop = user.app.desktop
    if kind in ("builder", "tree", "validation", "map", "check"):
        user.call(open_path, desktop, Path(table))
        user.press(*{"builder": "", "validation": "vv"}.get(kind, "b"))
        if kind == "map":
            user.call(
                next(p for p in user.window.parts if isinstance(p, Maps)).action_place, "detached"
            )
        if kind == "check":
            user.press("V")
    else:
        user.call(desktop.open_window, kind, KEYWORDS.get(kind))
        if kind == "score":
            user.type(table)
            user.press("enter")
    window = next(window for window in reversed(desktop.windows) if window.kind == kind)
    user.call(desktop.bring_to_front, window)
    return window


def loans_tree():
    """Build a tree with derived columns, a constraint, bands, money and decisions."""
    money = {"measure": "balance", "profit": {"bad": 40, "good": "margin"}}
    settings = {"derive": DERIVED, "ordered": "grade", "monotone": {"debt": "up"}, "sample": 0.3}
    model = build_tree(read_table("loans.csv"), target="y", group="customer", **money, **settings)
    model = split_into_bands(model, 1, "income", [30, 60], blanks="own")
    first = int(model.shown.ids[1])
    model = split_into_groups(model, first, "region", [["north"], ["south"]])
    return decide_by_profit(expand_node(model, 1, 1), "offer")


def reach_filled(user, kind):
    """Open a window with something in each of its tabs, and give it."""
    raw_table(0, ["good", "bad"], 300).to_csv("loans.csv", index=False)
    if kind in ("tree", "check"):
        user.call(user.app.desktop.open_window, kind, {"model": loans_tree()})
    else:
        reach(user, kind, "loans.csv" if kind == "builder" else "penguins.csv")
    user.press(*FILLING.get(kind, "").split())
    return user.window


def reach_place(user, name):
    """Open one of PLACES, and give its window."""
    kind, keys = PLACES[name]
    window = reach_filled(user, kind)
    user.press(*keys.split())
    places = user.app.screen, *(tabs.current for tabs in window.query(Tabs))
    assert name in [type(place).__name__ for place in places], user.text
    return window
