import subprocess
import sys

from tests.support import ROOT

SCRIPT = """
import pkgutil
import sys
from importlib import import_module

from tests.engine.tree.brute_force import random_table
from treewright.engine import NodeStudy, Split, Threshold, build_tree, cross_validate, split_node
from treewright.engine.compiling import Deferred
from treewright.engine.evaluation.importance import permutation_importance
from treewright.engine.tree import kernels
from treewright.engine.tree.optimising import kernels as optimising_kernels

for classes in (0, 2, 3):
    frame = random_table(1, classes, rows=80)
    for settings in ({"cv": 2, "lookahead": 1}, {"missing": "surrogate", "weights": "w"}):
        model = cross_validate(frame, folds=2, **settings).model
        model.predict(frame[:1])
        permutation_importance(model)
        NodeStudy(model, 1).curve("many")
        split_node(model, 1, Split(Threshold("many", 0)))
    build_tree(frame.assign(copy=frame.iloc[:, -1]), sample=0.2, select=3, optimise=True)

packages = kernels, optimising_kernels
for module in (m for p in packages for m in pkgutil.iter_modules(p.__path__, p.__name__ + ".")):
    for name, value in vars(import_module(module.name)).items():
        if isinstance(value, Deferred) and name != "_prefetch" and value.made.stats.cache_misses:
            print(name)
# Numba imports these when it gets ready to compile, and they take a third of a second.
print(*{"numba.np.arraymath", "scipy.linalg"} & set(sys.modules), end="")
"""


def test_once_warmed_up_nothing_is_compiled_again(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    result = subprocess.run([sys.executable, "-c", SCRIPT], capture_output=True, text=True)
    assert (result.stdout, result.stderr) == ("", "")


PROGRESS = """
from treewright.engine import Progress, frequent_itemsets

frequent_itemsets([["a", "b"]], progress=Progress(lambda stage, done: print(done, stage)))
"""


def test_compiling_reports_how_far_it_is(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    lines = subprocess.check_output([sys.executable, "-c", PROGRESS], text=True).splitlines()
    shares = [float(line.split()[0]) for line in lines if "Compiling" in line]
    assert shares == sorted(shares) and len(set(shares)) > 3
    assert shares[0] == 0 and 0.5 < shares[-1] <= 1
