"""The decorators that make kernels, and compiling them once, in other processes.

Kernels that call each other share a package named `kernels`, which is compiled and cached whole.
"""

import sys
import threading
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack
from functools import update_wrapper
from importlib import import_module
from subprocess import DEVNULL, PIPE, Popen
from typing import TYPE_CHECKING, Any, TypeVar, cast

from .progress import COMPILING_STAGE, UNCACHED_STAGE, Progress

if TYPE_CHECKING:
    from .kernel_cache import CompiledPackage

Function = TypeVar("Function", bound=Callable[..., object])

# The packages of kernels, in the order in which people tend to need them, and the module of each
# one's JOBS.
PACKAGES = {
    f"{__package__}.tree.kernels": ".tree.warm_up.growing",
    f"{__package__}.associations.kernels": ".associations.warm_up",
    f"{__package__}.tree.optimising.kernels": ".tree.warm_up.optimising",
}

# These packages need no compiling process, or have had theirs. Should that have failed, their
# kernels compile in this process when they are first called, and show the error.
_attempted: set[str] = set()
_compiler_locks = {package: threading.Lock() for package in PACKAGES}
# One thread at a time imports Numba, and makes what all threads then share.
_making = threading.Lock()
# By package: how many functions it has, and the steps of compiling them that are done, two each.
_functions: Counter[str] = Counter()
_steps: defaultdict[str, set[bytes]] = defaultdict(set)


class Deferred:
    """This stands in for a function of Numba's, and makes that when it is first needed.

    Importing Numba takes a tenth of a second, and much work calls no kernel.
    """

    def __init__(self, function: Callable[..., object], make: Callable[[], Any]) -> None:
        update_wrapper(self, function)
        self._make = make
        self._made: Any = None

    @property
    def made(self) -> Any:
        if self._made is None:
            with _making:
                self._made = self._made or self._make()
        return self._made

    @property
    def _numba_type_(self) -> Any:
        """Numba asks for this when a kernel calls the function."""
        made, typing = self.made, import_module("numba.core.registry").cpu_target.typing_context
        typing.refresh()
        return typing.resolve_value_type(made)

    def __call__(self, *arguments: object) -> Any:
        return self.made(*arguments)


def _compile(
    function: Function, *, is_cached: bool, allocates: bool = False, **options: object
) -> Function:
    def make() -> Any:
        import numba

        from .kernel_cache import KernelCache
        from .linking import SubroutineCompiler

        own = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True, **options}
        if not is_cached:
            own |= {"no_cpython_wrapper": True, "pipeline_class": SubroutineCompiler}
        dispatcher = numba.njit(_nrt=allocates, **own)(function)
        if is_cached:
            dispatcher._cache = KernelCache(function, allocates=allocates)
        return dispatcher

    _functions[function.__module__.rpartition(".")[0]] += 1
    return cast(Function, Deferred(function, make))


def kernel(function: Function) -> Function:
    """Compile a function that Python calls, always with the same types. It cannot allocate.

    Without Numba's reference counts, threads that share an array do not contend for its counter.
    """
    return _compile(function, is_cached=True)


def brief_kernel(function: Function) -> Function:
    """Compile a kernel that keeps the GIL, as winning it back would take longer than the work."""
    return _compile(function, is_cached=True, nogil=False)


def allocating_kernel(function: Function) -> Function:
    """Compile a kernel that makes arrays or lists of its own."""
    return _compile(function, is_cached=True, allocates=True)


def subroutine(function: Function) -> Function:
    """Compile a function that only kernels call. It cannot allocate."""
    return _compile(function, is_cached=False)


def inlined(function: Function) -> Function:
    """Compile a subroutine that runs so often that passing its arguments would slow it."""
    return _compile(function, is_cached=False, forceinline=True)


def intrinsic(function: Callable[..., object]) -> Callable[..., Any]:
    """Let kernels call a function that gives its own type, and writes its own code for LLVM."""
    return Deferred(function, lambda: import_module("numba.extending").intrinsic(function))


def ensure_compiled(package: str, progress: Progress) -> None:
    """Wait until the kernels of `package` are compiled. Compiling here would hold the GIL."""
    compiled = _compiled(package)
    if compiled.is_complete or package in _attempted:
        return
    stage = COMPILING_STAGE if compiled.can_write() else UNCACHED_STAGE

    def report() -> None:
        progress.report(stage, len(_steps[package]) / (2 * _functions[package] or 1))

    # Another thread may be compiling already, and may yet be cancelled.
    while not _compiler_locks[package].acquire(timeout=0.1):
        report()
    try:
        # Another process may have done the work meanwhile.
        compiled.read()
        if not compiled.is_complete and package not in _attempted:
            compiled.take_bytes(*_run_compilers(package, report))
            compiled.write()
            _attempted.add(package)
    finally:
        _compiler_locks[package].release()


def _compiled(package: str) -> "CompiledPackage":
    with _making:
        from .kernel_cache import compiled_package

        return compiled_package(package)


def _jobs(package: str) -> Sequence[Callable[[], None]]:
    """Return the jobs that between them call every kernel of a package."""
    jobs: Sequence[Callable[[], None]] = import_module(PACKAGES[package], __package__).JOBS
    return jobs


def compile_here(package: str, job: int) -> bytes:
    """Compile some of a package's kernels in this process by running a job. Return their code."""
    _attempted.add(package)
    _jobs(package)[job]()
    return _compiled(package).to_bytes()


def _run_compilers(package: str, meanwhile: Callable[[], None]) -> list[bytes]:
    """Return the code from a process for each job. It comes by a pipe, so needs no disk."""
    steps = _steps[package] = set()

    def listen(pipe: Any) -> bytes:
        while step := pipe.readline().strip():
            steps.add(step)
        return bytes(pipe.read())

    count, parts = len(_jobs(package)), []
    with ExitStack() as stack:
        for job in range(count):
            command = sys.executable, "-P", "-m", f"{__package__}.warm_up", package, str(job)
            process = stack.enter_context(
                Popen(command, stdin=DEVNULL, stdout=PIPE, stderr=DEVNULL)
            )
            parts.append(stack.enter_context(ThreadPoolExecutor(1)).submit(listen, process.stdout))
            stack.callback(process.kill)
        meanwhile()
        while wait(parts, timeout=0.1).not_done:
            meanwhile()
    return [part.result() for part in parts]
