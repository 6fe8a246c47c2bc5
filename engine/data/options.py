"""What the user says about how a file is to be read."""

import math
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

from ..checks import as_names, check_whole_number
from ..flags import settings_flags
from ..messages import SettingsError

SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";", "bar": "|", "space": " "}
DEFAULT_SEED = 13671
MOST_SEED = 2**63 - 1


class Sample(NamedTuple):
    """How many rows to draw while reading, and from which seed."""

    rows: int
    seed: int = DEFAULT_SEED


def sample_of(rows: int | None, seed: int = DEFAULT_SEED) -> Sample | None:
    """Check what the user asked for. Without a number of rows there is no sample."""
    if rows is None:
        return None
    check_whole_number("rows", rows, 1, math.inf)
    check_whole_number("seed", seed, 0, MOST_SEED)
    return Sample(int(rows), int(seed))


@dataclass(frozen=True, kw_only=True)
class ReadOptions:
    """These say how a file is to be read. None leaves a decision to the reader."""

    # One character, or a name from SEPARATORS. A space stands for any run of spaces.
    separator: str | None = None
    encoding: str | None = None
    # "." or ",". It settles numbers such as 1,234 that can be read in two ways.
    decimal: str | None = None
    # The line that holds the names, from 1. With `no_header`, the first line of data.
    header_row: int | None = None
    no_header: bool = False
    # Further texts that mean blank, in every column.
    na: tuple[str, ...] = ()
    # A sheet of a workbook or a file in a zip archive, by name or by number from 1.
    sheet: str | None = None
    day_first: bool | None = None
    # Whether 24-03-25 is in 2024.
    year_first: bool = False
    # Whether rows that look like totals are data all the same.
    keep_totals: bool = False
    # Whether all below the names is data, though it look like units, notes, names or totals.
    keep_rows: bool = False
    # Names or globs of the columns whose cells are categories as they are written.
    text: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "na", tuple(map(str.strip, as_names(self.na))))
        object.__setattr__(self, "text", as_names(self.text))
        if self.sheet is not None:
            object.__setattr__(self, "sheet", str(self.sheet))
        if self.separator is not None:
            object.__setattr__(self, "separator", _separator(self.separator))
        if self.decimal not in (None, ".", ","):
            raise SettingsError("The decimal mark must be a point or a comma.")
        if self.year_first and self.day_first is not None:
            raise SettingsError("Dates can have only one of day, month and year first.")
        if self.header_row is not None and self.header_row < 1:
            raise SettingsError("The header row is a line number, from 1.")
        if self.encoding is not None:
            try:
                "a".encode(self.encoding)
            except (LookupError, ValueError):
                raise SettingsError("{name} is not an encoding.", name=self.encoding) from None

    @property
    def date_order(self) -> Literal["day", "month", "year"] | None:
        if self.day_first is None:
            return "year" if self.year_first else None
        return "day" if self.day_first else "month"

    def without_guesses(self) -> "ReadOptions":
        """Keep the options that the reader does not fill in from the look of one file."""
        guessed = "separator", "encoding", "header_row", "no_header"
        return replace(self, **{name: getattr(AUTOMATIC, name) for name in guessed})


def order_options(order: str | None) -> dict[str, Any]:
    """Give the options that put the day, the month or the year first."""
    return {
        "day_first": {"day": True, "month": False}.get(order or ""),
        "year_first": order == "year",
    }


def reading_flags(options: ReadOptions) -> list[str]:
    """Give the arguments that give these options, not yet quoted for a shell."""
    names = {character: name for name, character in SEPARATORS.items()}
    separator = names.get(options.separator or "", options.separator)
    flags = settings_flags(options, separator=separator, day_first=None, year_first=False)
    return [*flags, f"--{options.date_order}-first"] if options.date_order else flags


def _separator(text: str) -> str:
    character = {**SEPARATORS, "\\t": "\t", "pipe": "|", "spaces": " "}.get(text.lower(), text)
    if len(character) != 1 or not character.isascii() or character in '"\r\n\0':
        raise SettingsError(
            "The separator must be one ASCII character, or one of: {names}.",
            names=", ".join(SEPARATORS),
        )
    return character


# Every decision is left to the reader.
AUTOMATIC = ReadOptions()
