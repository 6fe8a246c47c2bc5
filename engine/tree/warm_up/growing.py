"""Two small jobs that between them call every tree kernel. Each runs in a process of its own.

The search takes as long to compile as all the rest, so each job leaves out the other's kernels.
"""

import numpy as np
import pandas as pd

from ...data.values.frames import as_table
from ...workers import Workers
from ..build import build_tree, task_for
from ..growth.workspace import Workspace
from ..kernels.records import SPAN
from ..kernels.search import BEST
from ..model import Data
from ..nodes.splits import Split, Threshold
from ..settings import Settings
from ..study.node_study import NodeStudy
from ..training.examples import training_examples


def _frame() -> pd.DataFrame:
    numbers = np.arange(40.0)
    return pd.DataFrame({"x": numbers % 7, "z": numbers % 5, "y": numbers % 14})


def search() -> None:
    """Search a node that is closed, and so needs no sorted lists."""
    Workspace._sort = lambda *_: None  # type: ignore[method-assign]
    settings, workers = Settings(), Workers(1)
    data = training_examples(as_table(_frame()), settings).dataset(workers)
    space = Workspace(data, task_for(Data(data, None), settings), settings, workers)
    space.search(np.zeros(1, SPAN), BEST)


def all_but_the_search() -> None:
    """Build and study trees in which the search finds nothing."""
    Workspace.search_tile = lambda *_: (0, 0)  # type: ignore[method-assign]
    build_tree(_frame(), missing="surrogate", cv=2)
    study = NodeStudy(build_tree(_frame(), categorical="y", sample=0), 1)
    study.curve("x")
    study.preview(Split(Threshold("x", 2.5)))


JOBS = (search, all_but_the_search)
