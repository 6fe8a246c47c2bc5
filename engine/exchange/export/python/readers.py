"""The inner functions that read a number, a date or a category from a row, as the SQL does."""

from collections.abc import Iterator
from textwrap import dedent

from ....data.match.lexicon import ODD_CASE, SPACES
from ...inputs import DATE_SIGNS, MARKERS, WHOLE, Input, Kind, last_moment

_READERS = {
    "number": r"""
        def number(name, blanks=(), units=(), decimal=".", words={}, is_code=False):
            text = str(row[name]).strip(" \t\n\r\xa0" if is_code else None).lower()
            markers = MARKERS
            if text in markers or text in blanks:
                return None
            if isinstance(row[name], str) and (units or decimal == ","):
                for unit in units:
                    text = text.replace(unit, "").strip()
                group = "." if decimal == "," else ","
                whole = text.partition(decimal)[0]
                if re.fullmatch("[-+]?[1-9][0-9]{0,2}([.,][0-9]{3})+", whole):
                    text = text.replace(group, "")
                text = text.replace(decimal, ".")
            try:
                # Python would also read 1_000, and the digits of other scripts.
                value = float(words.get(text, text) if text.isascii() and "_" not in text else "")
            except ValueError:
                if is_code and isinstance(row[name], str):
                    return None
                raise ValueError(f"{name} is not a number: {row[name]!r}") from None
            return None if value in blanks else value""",
    "date": r"""
        def date(name, blanks=(), order=None):
            text = str(row[name]).strip()
            markers = MARKERS
            if text.lower() in markers or text.lower() in blanks:
                return None
            if order and len(text) > 9 and text[2:3] == text[5:6] in SIGNS[order]:
                day, month = (text[:2], text[3:5])[:: 1 if order == "day" else -1]
                text = f"{text[6:10]}-{month}-{day}{text[10:]}"
            try:
                value = datetime.fromisoformat(text + "-01" * (len(text) == 7))
            except ValueError:
                raise ValueError(f"{name} is not an ISO date: {row[name]!r}") from None
            if value.tzinfo:
                value = value.replace(tzinfo=None) - value.utcoffset()
            return None if value in blanks else value""",
    "text": r"""
        def category(name, known, case=False, typed=None, keeps_new=False, blank_times=None):
            text, is_text = str(row[name]).strip(" "), isinstance(row[name], str)
            if not is_text and text in ("None", "nan", "NaT", "<NA>"):
                return None
            if is_text and text in known and not blank_times:
                return known[text]
            key = text = re.sub(SPACES, " ", text).strip(" ")
            if not case and not re.search(ODD_CASE, text):
                key = text.lower().replace("\u03c2", "\u03c3")
            if text in (blank_times or ()):
                return None
            if blank_times is not None and re.search("[0-9]:[0-9]{2}", key):
                if not re.fullmatch("[0-9]{1,2}:[0-9]{2}(:[0-5][0-9]([.][0-9]+)?)?", key):
                    raise ValueError(f"{name} is not a plain 24-hour time: {text}")
                key = ":".join(key.split(":")[:2]).zfill(5)
            if key in known and (is_text or typed is not False):
                return known[key]
            if typed == "integer" and re.search("[0-9]", text):
                if not re.fullmatch(WHOLE, text.removesuffix("" if is_text else ".0")):
                    raise ValueError(f"{name} is not a plain integer: {text}")
            elif not is_text and not (typed and text.replace(typed, "").isdigit()):
                raise ValueError(f"{name} needs text: {text}")
            return text if text and keeps_new else None""",
}
# What the names in capitals stand for there.
_CONSTANTS: dict[str, object] = {
    "SIGNS": DATE_SIGNS,
    "SPACES": SPACES,
    "ODD_CASE": ODD_CASE,
    "WHOLE": WHOLE,
}


def definitions(kinds: set[Kind]) -> Iterator[str]:
    """Yield the source of the readers for some kinds of input."""
    if kinds - {"date"}:
        yield "import re"
    for kind, source in _READERS.items():
        if kind in kinds:
            markers = tuple(text.lower() for text in (*MARKERS.get(kind, ()), "<NA>"))
            for name, value in (_CONSTANTS | {"MARKERS": markers}).items():
                source = source.replace(name, repr(value))
            yield from dedent(source).splitlines()


def reading(given: Input, known: str) -> str:
    """Write the call that reads an input from the row. `known` is its table of categories."""
    arguments = [repr(given.name)]
    if given.kind == "text":
        arguments.append(known)
        arguments += ["case=True"] * (not given.has_keys or not given.lexicon.ignores_case)
        arguments += ["keeps_new=True"] * given.is_source
        arguments += [f"blank_times={given.declared_blanks!r}"] * given.variable.is_time_of_day
        if given.needs_text:
            arguments.append("typed=False")
        elif given.has_other_numbers:
            arguments.append("typed='integer'")
        elif given.has_whole_numbers or given.has_times_of_day:
            arguments.append(f"typed={':' if given.has_times_of_day else '.'!r}")
        return f"category({', '.join(arguments)})"
    if given.declared_blanks:
        texts = (repr(text.lower()) for text in given.declared_blanks)
        values = (literal_of(given, value) for value in given.blank_values)
        arguments.append(f"blanks=[{', '.join([*texts, *values])}]")
    if given.kind == "date":
        options: dict[str, object] = {"order": given.order in DATE_SIGNS and given.order}
    else:
        options = {"units": tuple(unit.lower() for unit in given.units)}
        options |= {"decimal": given.decimal == "," and ",", "words": given.truth_values}
        options["is_code"] = given.is_code
    arguments += [f"{name}={value!r}" for name, value in options.items() if value]
    return f"{given.kind}({', '.join(arguments)})"


def literal_of(given: Input, value: float) -> str:
    """Write a number or a date."""
    if given.kind != "date":
        return repr(value)
    return repr(last_moment(value)).removeprefix("datetime.")
