"""Yes and no, as programs and the app's languages write them."""

_YES = "true t yes y 1 wahr ja j vrai oui o verdadero sí si s vero sì waar v"
_NO = "false f no n 0 falsch nein faux non falso onwaar nee"
_TRUTHS = dict.fromkeys(_YES.split(), True) | dict.fromkeys(_NO.split(), False)


def truth(text: str) -> bool | None:
    """Access writes -1 for yes, and pandas 1.0 where a column has blanks."""
    text = text.lower().removesuffix(".0").removesuffix(",0")
    return True if text == "-1" else _TRUTHS.get(text)
