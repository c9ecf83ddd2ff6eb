r"""The many ways to type a connective, reduced to one.

    "\neg p -> q"  ->  "¬    p →  q"

Every character keeps its offset, so an error can point into the text as it was typed.
"""

import re
import unicodedata

_SPELLINGS = {
    "¬": r"~ ! - − – ∼ ˜ ￢ \neg \lnot \sim not NOT",
    "∧": r"^ & && /\ · ⋅ • * ⋀ ˄ ˆ \land \wedge \& \cdot and AND",
    "∨": r"| || \/ + ⋁ ˅ \lor \vee or OR",
    "⊕": r"⊻ ⨁ \oplus \veebar xor XOR",
    "→": r"-> --> => ==> −> –> —> > ⇒ ⟶ ⟹ ⊃ ➔ \to \rightarrow \Rightarrow \longrightarrow"
    r" \Longrightarrow \implies \supset implies",
    "↔": r"<-> <--> <=> <==> <−> <–> ⇔ ⟷ ⟺ ≡ \leftrightarrow \Leftrightarrow \iff \equiv"
    r" \longleftrightarrow \Longleftrightarrow iff IFF",
    "∀": r"\forall forall",
    "∃": r"\exists exists",
    "⊤": r"\top",
    "⊥": r"⟂ _|_ \bot \perp",
    "=": "==",
    "≠": r"!= /= ~= \neq \ne \not=",
    "{": r"\{",
    "}": r"\}",
    "'": "’ ′",
    " ": r"$ \( \) \[ \] \, \; \: \! \quad \qquad \left \right \big \Big \bigl \bigr \Bigl \Bigr",
}
_SYMBOL = {each: symbol for symbol, listed in _SPELLINGS.items() for each in listed.split()}


def _pattern(spelling: str) -> str:
    if spelling.isalpha() and spelling.isascii():
        return rf"(?<![\w\\]){spelling}(?!\w)"
    command = spelling[0] == "\\" and spelling[-1].isalpha()
    return re.escape(spelling) + ("(?![A-Za-z])" if command else "")


_ANY_SPELLING = re.compile(
    "|".join(map(_pattern, sorted(_SYMBOL, key=len, reverse=True))) + r"|\\(?=\s)"
)
_FONT = re.compile(r"\\(?:text[a-z]*|math[a-z]+|operatorname)\s*\{([^{}]*)\}")
_SUBSCRIPT = re.compile(r"_\{(\w+)\}")


def standardise(text: str) -> str:
    text = "".join(map(_plain, text))
    text = _FONT.sub(lambda found: found[1].center(len(found[0])), text)
    text = _SUBSCRIPT.sub(lambda found: f"_{found[1]}".ljust(len(found[0])), text)
    return _ANY_SPELLING.sub(lambda found: _SYMBOL.get(found[0], " ").ljust(len(found[0])), text)


def _plain(character: str) -> str:
    """Pasted text brings italic and full-width letters, and spaces of no width."""
    if unicodedata.category(character) == "Cf":
        return " "
    plain = unicodedata.normalize("NFKC", character)
    return plain if len(plain) == 1 else character
