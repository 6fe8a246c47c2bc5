"""The key of a cell, as the engine's `Lexicon` works it out."""

from ....data.match.lexicon import ODD_CASE, Lexicon, lowered
from .terms import Terms

# Capitals that are not the upper case of their small letter, such as the signs for kelvin and ohm.
_ODD_CAPITALS = "\u0130\u03f4\u1e9e\u2126\u212a\u212b"
_DOTTED_I = "\u0130"
_FEW_LETTERS = 3


def key_lines(cell: str, lexicon: Lexicon, terms: Terms) -> list[str]:
    """Write the expression for the key of a text."""
    dialect = terms.dialect
    if not lexicon.ignores_case:
        return [dialect.tidy.format(cell)]
    is_odd = dialect.has_odd_case.format(cell) or dialect.matches.format(
        cell=cell, pattern=ODD_CASE
    )
    lower = _lowered(cell, set("".join(lexicon.keys)), terms)
    return dialect.tidy.format(f"\n  CASE WHEN {is_odd} THEN {cell} ELSE {lower} END\n").split("\n")


def _lowered(cell: str, letters: set[str], terms: Terms) -> str:
    """Write LOWER, and mend what it would get wrong in a key that is made of these letters."""
    dialect, pairs = terms.dialect, {}
    if not dialect.knows_capitals:
        capitals = {*_ODD_CAPITALS, *map(str.upper, letters), *map(str.title, letters)}
        pairs = {
            capital: small
            for capital in sorted(capitals)
            if len(capital) == 1 and not capital.isascii()
            if (small := lowered(capital)) != capital and letters.issuperset(small)
        }
    if dialect.drops_dot and "i" in letters:
        pairs[_DOTTED_I] = lowered(_DOTTED_I)
    if dialect.translate and len(pairs) > _FEW_LETTERS:
        single = {old: pairs.pop(old) for old in list(pairs) if old != _DOTTED_I}
        old, new = (terms.text("".join(each)) for each in (single, single.values()))
        cell = dialect.translate.format(cell=cell, old=old, new=new, count=len(single))
    for old, new in pairs.items():
        cell = f"REPLACE({cell}, {terms.text(old)}, {terms.text(new)})"
    if "σ" in letters:
        return f"REPLACE(LOWER({cell}), {terms.text('ς')}, {terms.text('σ')})"
    return f"LOWER({cell})"
