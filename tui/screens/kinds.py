"""The kinds of window. Each is imported when first opened, so that the app starts quickly."""

from importlib import import_module

from ..widgets.window import Window

# The module within this package, and the class.
KINDS = {
    "start": ("start", "StartWindow"),
    "builder": ("builder.window", "BuilderWindow"),
    "console": ("console", "ConsoleWindow"),
    "manual": ("manual", "ManualWindow"),
    "tree": ("tree.window", "TreeWindow"),
    "map": ("tree.panels.map_view", "MapWindow"),
    "validation": ("validation", "ValidationWindow"),
    "check": ("check.window", "CheckWindow"),
    "score": ("score.window", "ScoreWindow"),
    "associations": ("associations.window", "AssociationsWindow"),
    "database": ("database.window", "DatabaseWindow"),
}
# At most one of each of these is open.
SINGLE = ("start", "console", "manual")
# These need no thread to open: they import neither pandas nor Numba, or have done so already.
at_hand = {"start", "builder", "console", "manual"}


def window_class(kind: str) -> type[Window]:
    module, name = KINDS[kind]
    found: type[Window] = getattr(import_module(f".{module}", __package__), name)
    at_hand.add(kind)
    return found
