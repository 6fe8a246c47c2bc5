"""Treewright's engine: decision trees and association rules, with no user interface.

The names in `__all__` are the way in. The packages follow the flow of data, from `data` through
`tree` and `associations` to the judging, scoring and exporting of what they found. `estimators`
wraps the tree for scikit-learn. The other files here serve them all:

messages, progress, workers   errors and notices, reporting and cancelling, threads
checks, memory, files         refusing bad settings and tables that do not fit, safe writing
flags                         the command-line flags that give some settings
compiling, kernel_cache       the decorators that make kernels, and keeping their compiled code
linking                       compiling a subroutine only as far as its callers need it
warm_up                       the small jobs by which the kernels get compiled
arrays, readable              the types of arrays; numbers and text as people read them
"""

from importlib import import_module
from typing import TYPE_CHECKING

from .messages import Cancelled, DataError, ModelError, SettingsError, TreewrightError
from .progress import Progress

__all__ = [
    "Bands",
    "Cancelled",
    "Categories",
    "DataError",
    "History",
    "ModelError",
    "NodeStudy",
    "Progress",
    "Settings",
    "SettingsError",
    "Split",
    "Threshold",
    "TreewrightError",
    "association_rules",
    "build_tree",
    "check",
    "check_database",
    "compare",
    "copy_branch",
    "cross_validate",
    "decide_by_profit",
    "expand_node",
    "frequent_itemsets",
    "label_node",
    "load_model",
    "new_sequence",
    "optimise",
    "prune_node",
    "read_table",
    "reweigh",
    "save_report",
    "segments",
    "set_money",
    "split_into_bands",
    "split_into_groups",
    "split_node",
    "split_stability",
]

# The estimators need scikit-learn, so `__all__` leaves them out and `import *` works without it.
# These are imported on first use: pandas and Numba take most of a second to load.
_HOMES = {
    "TreeClassifier": ".estimators",
    "TreeRegressor": ".estimators",
    "association_rules": ".associations.api",
    "frequent_itemsets": ".associations.api",
    "build_tree": ".tree.build",
    "prune_node": ".tree.editing",
    "expand_node": ".tree.editing",
    "reweigh": ".tree.editing",
    "split_node": ".tree.editing",
    "split_into_bands": ".tree.editing",
    "split_into_groups": ".tree.editing",
    "copy_branch": ".tree.editing",
    "Bands": ".tree.bands.chain",
    "new_sequence": ".tree.editing",
    "label_node": ".tree.strategy.deciding",
    "decide_by_profit": ".tree.strategy.deciding",
    "set_money": ".tree.strategy.pricing",
    "segments": ".evaluation.segments",
    "optimise": ".tree.editing.optimising",
    "save_report": ".reporting.saving",
    "History": ".tree.editing.history",
    "NodeStudy": ".tree.study",
    "Split": ".tree.nodes.splits",
    "Threshold": ".tree.nodes.splits",
    "Categories": ".tree.nodes.splits",
    "Settings": ".tree.settings",
    "cross_validate": ".evaluation.validation",
    "check": ".checking.check",
    "check_database": ".checking.database",
    "compare": ".checking.comparing",
    "split_stability": ".tree.study.stability",
    "load_model": ".exchange.model_file.load",
    "read_table": ".data.read.tables",
}

if TYPE_CHECKING:
    from .associations.api import association_rules, frequent_itemsets
    from .checking.check import check
    from .checking.comparing import compare
    from .checking.database import check_database
    from .data.read.tables import read_table
    from .estimators import TreeClassifier as TreeClassifier
    from .estimators import TreeRegressor as TreeRegressor
    from .evaluation.segments import segments
    from .evaluation.validation import cross_validate
    from .exchange.model_file.load import load_model
    from .reporting.saving import save_report
    from .tree.bands.chain import Bands
    from .tree.build import build_tree
    from .tree.editing import (
        copy_branch,
        expand_node,
        new_sequence,
        prune_node,
        reweigh,
        split_into_bands,
        split_into_groups,
        split_node,
    )
    from .tree.editing.history import History
    from .tree.editing.optimising import optimise
    from .tree.nodes.splits import Categories, Split, Threshold
    from .tree.settings import Settings
    from .tree.strategy.deciding import decide_by_profit, label_node
    from .tree.strategy.pricing import set_money
    from .tree.study import NodeStudy
    from .tree.study.stability import split_stability
else:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_HOMES[name], __name__), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
