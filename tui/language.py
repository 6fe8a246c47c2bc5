"""The language of everything that the user reads."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib.resources import files

from treewright.engine.messages import Message

# Each under its own name, so that it can be found from any other.
LANGUAGES = {
    "en": "English",
    "de": "Deutsch",
    "nl": "Nederlands",
    "fr": "Français",
    "es": "Español",
    "it": "Italiano",
}

_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "Ä": "Ae", "Ö": "Oe", "Ü": "Ue"})
_SPELLED_OUT = str.maketrans(
    {"ß": "ss", "œ": "oe", "Œ": "Oe", "¿": "", "¡": "", "«": '"', "»": '"', "←": "<-", "→": "->"}
)
# As in "Name the encoding (--encoding)."
_FLAGS = re.compile(r"\s\([^()]*--[a-z][^()]*\)")

# All languages but English read the comma in 1,234 as a decimal mark, so they get a space that does
# not break. The decimal point stays, as cuts are shown, typed and exported with it.
_SPACE = "\u00a0"

_language = "en"
_in_ascii = False


def _(template: str, /, **values: object) -> str:
    """Translate a literal English template with `str.format` fields, and fill them in."""
    return say(Message(template, **values))


def say(message: Message) -> str:
    """Put a notice, an error's message or a label into the user's language."""
    return message.render(lambda template: _translate(template, _language, _in_ascii), _mark())


def say_without_flags(message: Message) -> str:
    """Translate a message for the app, leaving out its hints about a command's flags."""
    return message.render(
        lambda text: _FLAGS.sub("", _translate(text, _language, _in_ascii)), _mark()
    )


def say_in_files(message: Message) -> str:
    """Translate a message for a report or a picture, which keep their accents on any terminal."""
    return message.render(lambda template: _translate(template, _language, in_ascii=False), _mark())


def grouped(number: str) -> str:
    """Give a number that is written the English way the language's mark between thousands."""
    return number.replace(",", _mark())


def _mark() -> str:
    return "," if _language == "en" else _SPACE


def current_language() -> str:
    return _language


def verbatim(text: object) -> Message:
    """Wrap a name or a value of the user's as a Message that is never translated."""
    return Message("{text}", text=text)


def use_language(language: str, *, in_ascii: bool = False) -> None:
    global _language, _in_ascii
    _language, _in_ascii = language, in_ascii


@contextmanager
def in_english() -> Iterator[None]:
    """Speak English for a while, as a command does for the words in its JSON."""
    earlier = _language
    use_language("en", in_ascii=_in_ascii)
    try:
        yield
    finally:
        use_language(earlier, in_ascii=_in_ascii)


def _translate(template: str, language: str, in_ascii: bool) -> str:
    text = template if language == "en" else _read_catalogue(language).get(template, template)
    if in_ascii and not text.isascii():
        return unaccented(text.translate(_UMLAUTS) if language == "de" else text)
    return text


def unaccented(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.translate(_SPELLED_OUT))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


@cache
def _read_catalogue(language: str) -> dict[str, str]:
    from babel.messages.pofile import read_po

    with (files(__package__) / "locale" / f"{language}.po").open("rb") as file:
        return {
            str(entry.id): str(entry.string)
            for entry in read_po(file)
            if entry.id and entry.string and not entry.fuzzy
        }
