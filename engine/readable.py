"""Users' text and numbers in the form that people read, on a screen or in a report."""

import math
import re

from .messages import Figure

# Control characters, line separators, and the marks that reverse the direction of text.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def literal(text: str) -> str:
    r"""Give the text with what would steer a terminal spelled out, as in \x1b."""
    if text.isprintable():
        return text
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)


def number(value: float | None, digits: int = 4) -> str:
    """Write that many significant digits, but all of a whole part. What is undefined is empty."""
    if value is None or math.isnan(value):
        return ""
    if 10 ** (digits - 1) <= abs(value) < 1e15:
        return Figure(f"{value:,.0f}")
    if 1e-9 <= abs(value) < 1e-3:
        return f"{value:.{digits - 1 - math.floor(math.log10(abs(value)))}f}".rstrip("0")
    # Rounded first, since 999.96 to three digits would get an exponent.
    return Figure(f"{float(f'{value + 0.0:.{digits}g}'):,.15g}")


def rounded_number(value: float | None, digits: int = 4) -> str:
    """Round the whole part too, for figures as uncertain as a squared error: 1,070,000,000."""
    return number(value and float(f"{value:.{digits}g}"), digits)


def count(value: float) -> str:
    """Write a number of rows, or a sum of weights."""
    return Figure(f"{value:,.0f}") if value == round(value) else number(value)


def percent(share: float | None) -> str:
    """Give one decimal, and more where that would not keep two digits of a small share."""
    if share is None or math.isnan(share):
        return ""
    margin = min(abs(share), abs(1 - share))
    decimals = 1 if margin < 1e-12 else max(1, 1 - math.floor(math.log10(margin * 100.5)))
    is_needless = decimals > 1 and round(share, decimals + 2) == round(share, decimals + 1)
    return f"{share:.{decimals - is_needless}%}"
