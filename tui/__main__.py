"""The entry point. It loads nothing before it is ready for ctrl+c."""

import atexit
import os
import sys


def run() -> None:
    endings: list[object] = []
    # This is the first to be registered, and so the last to run.
    atexit.register(_leave, endings)
    try:
        from .commands.main import main

        main(prog_name="treewright")
    except KeyboardInterrupt:
        raise SystemExit(130) from None
    except SystemExit as ending:
        endings.append(ending.code)
        raise


def _leave(endings: list[object]) -> None:
    """End a successful run at once. Taking the libraries apart would add a tenth to its time."""
    if endings == [0]:
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(0)


if __name__ == "__main__":
    run()
