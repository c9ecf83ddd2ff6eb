"""How the converters write what they found, so that the formula reader takes it as it was meant."""

import re

_BIG_OPERATORS = {"∑": r"\sum", "∏": r"\prod", "∫": r"\int", "⋃": r"\bigcup", "⋂": r"\bigcap"}
_ACCENTS = {
    mark: command
    for command, marks in {
        r"\vec": "\u20d7\u20d1→",
        r"\bar": "\u0304\u0305¯‾―",
        r"\hat": "\u0302^ˆ",
        r"\tilde": "\u0303~˜",
    }.items()
    for mark in marks
}
_ESCAPES = str.maketrans(
    {"{": r"\{", "}": r"\}", "%": r"\%", "$": r"\$", "#": r"\#", "\u2061": " ", "\u2062": ""}
    | {sign: command + " " for sign, command in _BIG_OPERATORS.items()}
)


def maths(characters: str) -> str:
    """Characters that stand in a formula. Several words in a row are prose, even there."""
    escaped = characters.translate(_ESCAPES)
    return re.sub(r"(?<![\\A-Za-z]) *\b[A-Za-z]{2,}(?: +[A-Za-z]{2,})+\b *", _prose, escaped)


def _prose(words: re.Match[str]) -> str:
    return rf"\text{{{words[0]}}}"


def scripted(base: str, below: str = "", above: str = "") -> str:
    return base.rstrip() + (below and f"_{{{below}}}") + (above and f"^{{{above}}}")


def script(sign: str, text: str) -> str:
    """Raised or lowered text. Spaces around it stay outside, as do the endings of ordinals."""
    inside = text.strip()
    if not inside or (sign == "^" and inside in ("st", "nd", "rd", "th")):
        return text
    return f"{sign}{{{inside}}}" + " " * text[-1].isspace()


def accented(base: str, mark: str) -> str:
    """An accent that the reader does not know is kept, so that it is reported and not ignored."""
    return f"{_ACCENTS[mark]}{{{base}}}" if mark in _ACCENTS else rf"\overset{{{mark}}}{{{base}}}"


def root(radicand: str, degree: str = "") -> str:
    return r"\sqrt" + (degree and f"[{degree}]") + f"{{{radicand}}}"


def table(environment: str, rows: list[list[str]]) -> str:
    body = r" \\ ".join(" & ".join(row) for row in rows)
    return rf"\begin{{{environment}}} {body} \end{{{environment}}}"


def formula(latex: str, *, displayed: bool) -> str:
    latex = " ".join(latex.split())
    return latex and (f"\n\\[ {latex} \\]\n" if displayed else rf"\({latex}\)")


def tidy(text: str) -> str:
    lines = "\n".join(line.strip() for line in text.split("\n"))
    return re.sub(r"\n{3,}", "\n\n", lines).strip() + "\n"
