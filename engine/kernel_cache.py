"""The compiled code of one package of kernels, kept as one file in the user's cache folder.

Numba's own cache does not serve. It misses a change in a callee from another file, crashes on a
damaged file or a full disk, and ignores a folder that it cannot write. Before it loads anything, it
also imports its whole compiler, and SciPy's BLAS with it.

The file starts with a checksum over the code and over all that the code was made from. So a file
that is cut, damaged or outdated is simply no file, and the next compilation replaces it.
"""

import hashlib
import os
import pickle
import sys
import tempfile
from contextlib import suppress
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

import llvmlite.binding as llvm
import numba
from numba.core import serialize
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.runtime import rtsys
from platformdirs import user_cache_path

from .files import write_whole
from .messages import DataError

# This is more than the code of any package takes.
_FILE_BYTES = 3_000_000
# Beside its sources, these files decide what the code is.
_MAKERS = ("compiling.py", "kernel_cache.py", "linking.py")
_CHECKSUM_BYTES = hashlib.sha256().digest_size


class CompiledPackage:
    """This holds the code of a package's kernels, by each kernel's name and argument types."""

    def __init__(self, package: str) -> None:
        source = Path(import_module(package).__path__[0])
        # Several installations and kinds of processor may share one home folder.
        place = repr((str(source), sys.version, _processor())).encode()
        self.path = user_cache_path("treewright") / f"{hashlib.sha256(place).hexdigest()[:16]}.bin"
        here = Path(__file__)
        files = [*sorted(source.glob("*.py")), *map(here.with_name, _MAKERS)]
        self._made_from = numba.__version__.encode() + b"".join(map(Path.read_bytes, files))
        self.code: dict[str, bytes] = {}
        self.is_complete = False
        self.read()

    def _checksum(self, body: bytes) -> bytes:
        return hashlib.sha256(self._made_from + body).digest()

    def to_bytes(self) -> bytes:
        body = pickle.dumps(self.code)
        return self._checksum(body) + body

    def take_bytes(self, *parts: bytes) -> None:
        """Take over what `to_bytes` gave, in one process or several, if all of it is sound."""
        bodies = [part[_CHECKSUM_BYTES:] for part in parts]
        if [part[:_CHECKSUM_BYTES] for part in parts] == list(map(self._checksum, bodies)):
            for body in bodies:
                self.code.update(pickle.loads(body))
            self.is_complete = True

    def read(self) -> None:
        with suppress(OSError):
            self.take_bytes(self.path.read_bytes())

    def can_write(self) -> bool:
        """Try out whether the file could be written. Only writing shows a quota."""
        with suppress(OSError):
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryFile(dir=self.path.parent) as trial:
                # Some file systems would compress zeros to nothing.
                trial.write(os.urandom(_FILE_BYTES))
                trial.flush()
                os.fsync(trial.fileno())
            return not self.path.exists() or os.access(self.path, os.W_OK)
        return False

    def write(self) -> None:
        """Keep complete code for later runs, if possible. This run has it either way."""
        if self.is_complete:
            with suppress(DataError), write_whole(self.path) as file:
                file.write(self.to_bytes())


compiled_package = cache(CompiledPackage)


def _processor() -> tuple[object, ...]:
    """Describe the processor that Numba compiles for."""
    config, features = numba.config, ""
    # Processors of one name differ in these, where LLVM can list them.
    with suppress(RuntimeError):
        features = llvm.get_host_cpu_features().flatten()
    if config.CPU_NAME and config.CPU_FEATURES is not None:
        return config.CPU_NAME, config.CPU_FEATURES
    return config.CPU_NAME or llvm.get_host_cpu_name(), config.CPU_FEATURES, features


class KernelCache(NullCache):  # type: ignore[misc]
    """Numba asks this for one kernel's code before it compiles, and hands it what it compiled."""

    def __init__(self, function: Any, *, allocates: bool) -> None:
        self._package = compiled_package(function.__module__.rpartition(".")[0])
        self._name = f"{function.__module__}.{function.__name__}"
        self._allocates = allocates

    def load_overload(self, types: Any, context: Any) -> Any:
        code = self._package.code.get(f"{self._name}{types}")
        if code is None:
            return None
        if self._allocates:
            rtsys.initialize(context)
        symbols, parts = pickle.loads(code)
        context.codegen()._engine._defined_symbols.update(symbols)
        return CompileResult._rebuild(context, *parts)

    def save_overload(self, types: Any, result: Any) -> None:
        # Such code would hold addresses that are valid in this process only.
        if not result.library.has_dynamic_globals:
            self._package.code[f"{self._name}{types}"] = _without_bitcode(result)
            self._package.write()


def _without_bitcode(result: Any) -> bytes:
    """Give a kernel's machine code, with the names that it defines.

    Numba would add its bitcode, only to read those names from it, which doubles the time to load.
    """
    (name, kind, (code, _)), *parts = result._reduce()
    module = result.library._get_module_for_linking()
    defined = (*module.functions, *module.global_variables)
    symbols = [each.name for each in defined if not each.is_declaration]
    library = name, kind, (code, llvm.parse_assembly("").as_bitcode())
    return bytes(serialize.dumps((symbols, (library, *parts))))
