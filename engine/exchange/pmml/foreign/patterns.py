"""The functions `matches` and `replace`.

Arrow's RE2 runs their patterns. Its time grows only with the text, whatever a file asks of it.
"""

import re
from collections.abc import Callable

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ....arrays import Array
from ..parsing import Element, local_name
from .elements import parts, unsupported

_IN_REPLACEMENT = re.compile(r"\$([0-9])|\\([$\\])|[$\\]")


def pattern_function(element: Element) -> tuple[str, Callable[[Array], Array]]:
    """Give the type of an Apply's result, and its function of the first argument."""
    constants = parts(element)[1:]
    if any(local_name(each) != "Constant" for each in constants):
        raise unsupported(element, f'function="{element.get("function")}"')
    pattern, *replacements = (each.text or "" for each in constants)
    rewrite = _rewrite(replacements[0]) if replacements else None

    def function(column: Array) -> Array:
        codes, distinct = pd.factorize(column)
        texts = pa.array([*distinct, None], pa.large_string())
        if rewrite is not None:
            result = pc.replace_substring_regex(texts, pattern, rewrite)
        elif replacements:
            # A replacement that is not valid leaves no result wherever it is needed.
            result = pc.if_else(pc.match_substring_regex(texts, pattern), None, texts)
        else:
            result = pc.match_substring_regex(texts, pattern)
        return np.array(result.to_pylist(), object)[codes]

    try:
        function(np.array([""], object))
    except pa.ArrowInvalid:
        raise unsupported(element, pattern) from None
    return "string" if replacements else "boolean", function


def _rewrite(replacement: str) -> str | None:
    r"""Write a replacement as RE2 takes it, with \1 for $1. One with a stray sign gives None."""
    if any(not found.lastindex for found in _IN_REPLACEMENT.finditer(replacement)):
        return None
    return _IN_REPLACEMENT.sub(
        lambda found: f"\\{found[1]}" if found[1] else found[2].replace("\\", "\\\\"), replacement
    )
