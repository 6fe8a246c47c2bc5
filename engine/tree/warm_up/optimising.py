"""A small job that calls every kernel of the optimiser, so that they can be compiled ahead."""

import numpy as np
import pandas as pd

from ..build import build_tree


def run() -> None:
    numbers = np.arange(60.0)
    build_tree(pd.DataFrame({"x": numbers, "y": numbers // 20}), sample=0, optimise=True)


JOBS = (run,)
