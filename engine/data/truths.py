"""Yes and no, as programs and the app's languages write them."""

# Other letters, such as O, S and V, are more often codes.
_YES = "true t yes y 1 wahr ja j vrai oui verdadero sí si vero sì waar"
_NO = "false f no n 0 falsch nein faux non falso onwaar nee"
_TRUTHS = dict.fromkeys(_YES.split(), True) | dict.fromkeys(_NO.split(), False)


def truth(text: str) -> bool | None:
    """pandas writes 1.0 where a column has blanks."""
    return _TRUTHS.get(text.lower().removesuffix(".0").removesuffix(",0"))
