"""Mathematics as a keyboard forces it to be spelled, rewritten to its signs.

`x1 in A n B` becomes `x_1 ∈ A ∩ B`. Each rule needs mathematics around it, so that "symmetric in
B" and "the n rows" are left alone.
"""

from functools import partial
from itertools import pairwise, takewhile

from leanside.notation.rewriting import Place, Rewrite, rewrite
from leanside.notation.scan import symbols
from leanside.notation.scan.big_operators import sigma, spoken_operator, unbraced_range
from leanside.notation.scan.neighbours import (
    CLAUSE_ENDS,
    REACH,
    after_scripts,
    clause_after,
    clause_before,
    is_set_like,
    range_tokens,
)
from leanside.notation.tokens import (
    GROUP,
    OPERAND_ENDS,
    OPERAND_STARTS,
    OPERATORS,
    PROSE,
    Kind,
    Mode,
    Space,
    Token,
    at,
    grouped,
)

_SIDES = {"lhs": "left", "rhs": "right"}
_DIMENSIONS = frozenset("mnrpkd")


def read_idioms(tokens: list[Token], declared: frozenset[str]) -> list[Token]:
    defined = declared | {
        token.text
        for index, token in enumerate(tokens)
        if token.kind is Kind.NAME
        and at(tokens, index + 1).text in ("=", "be")
        and at(tokens, index - 1).kind in CLAUSE_ENDS
    }
    if any(token.is_sign("Y") for token in tokens):
        defined |= {"Z"}  # the third of the sets X, Y and Z
    tokens = _backward_arrows(tokens)
    has_matrices = any(
        token.text in ("T", "⊤") and at(tokens, index - 2).text == "^"
        for index, token in enumerate(tokens)
    )
    letters = [_numbered_name, _cross, _compose, spoken_operator]
    letters += [] if has_matrices else [_set_operator]
    uses_of_x = [index for index, token in enumerate(tokens) if token.text == "x"]
    if "x" not in declared and all(_is_between_factors(tokens, index) for index in uses_of_x):
        letters.append(_times)
    has_x = any(
        token.text == "x" and not (at(tokens, i - 1).kind is at(tokens, i + 1).kind is Kind.NUMBER)
        for i, token in enumerate(tokens)
    )
    has_x |= any(a.text == "x" and b.text == "1" for a, b in pairwise(tokens))
    tokens = rewrite(
        tokens,
        {
            Kind.NAME: letters,
            Kind.NUMBER: [partial(_numeric_cross, has_x)],
            Kind.RELATION: [_modulus_as_script],
            Kind.SCRIPT: [_raised_ordinal, _sign_as_script, _slice, unbraced_range],
            Kind.TIMES: [partial(_star, declared)],
            Kind.WORD: [_side, _infix, _choose, spoken_operator],
            Kind.BIG: [spoken_operator],
            Kind.MARK: [_product_dot],
            Kind.DOTS: [_range],
            Kind.OPEN: [_some_integer, _square_modulus, _square_index],
        },
    )
    return rewrite(
        tokens,
        {
            Kind.NAME: [partial(sigma, declared), partial(_number_set, defined)],
            Kind.WORD: [_mod, _side],
            Kind.FUNCTION: [_unapplied],
        },
    )


def _backward_arrows(tokens: list[Token]) -> list[Token]:
    """In a proof that heads one part `(=>)`, the heading `(<=)` is an arrow and not ≤."""

    def heads_part(index: int, sign: str) -> bool:
        token = tokens[index]
        typed = token.text == sign and token.span.end - token.span.start == len("<=")
        return typed and at(tokens, index + 1).text in (")", ":", '"', "]")

    if not any(heads_part(index, "⇒") for index in range(len(tokens))):
        return tokens
    return [
        token.read_as(Kind.CONNECTIVE, "⇐") if heads_part(index, "≤") else token
        for index, token in enumerate(tokens)
    ]


def _numbered_name(place: Place) -> Rewrite | None:
    name, digits = place[0], place[1]
    if digits.kind is not Kind.NUMBER or not digits.glued or digits.region != name.region:
        return None
    if place[-1].kind is Kind.SCRIPT or name.text == "∞" or not digits.text.isdigit():
        return None
    return Rewrite(2, [name, digits.read_as(Kind.SCRIPT, "_"), *grouped([digits])])


def _numeric_cross(x_is_variable: bool, place: Place) -> Rewrite | None:
    """`2x3`, which is no product with x₃ if it stands alone or x means nothing."""
    rows, cross, columns, after = (place[offset] for offset in range(4))
    if cross.text == "x" and cross.glued and columns.kind is Kind.NUMBER and columns.glued:
        alone = place[-1].kind in CLAUSE_ENDS and after.kind in CLAUSE_ENDS
        if alone or not x_is_variable or (place[-2].text == "^" and after.kind is Kind.CLOSE):
            return Rewrite(3, [rows, cross.read_as(Kind.TIMES, "×"), columns])
    return None


def _is_dimension(token: Token) -> bool:
    return token.kind is Kind.NUMBER or token.text in _DIMENSIONS


def _cross(place: Place) -> Rewrite | None:
    before, after = place[-1], place[1]
    if place[0].text != "x" or not (_is_dimension(before) and _is_dimension(after)):
        return None
    spaced = not place[0].glued and not after.glued
    exponent = place[-3].text == "^" and place[2].kind is Kind.CLOSE
    return place.becomes(Kind.TIMES, "×") if spaced or exponent else None


def _is_between_factors(tokens: list[Token], index: int) -> bool:
    before, letter, after = (at(tokens, index + offset) for offset in (-1, 0, 1))
    spaced = letter.mode is Mode.PROSE and not letter.glued and not after.glued
    return spaced and before.kind in (Kind.NUMBER, Kind.CLOSE) and after.kind in OPERAND_STARTS


def _times(place: Place) -> Rewrite | None:
    """The x of `2 x (k + 1)`, in a text that uses x in no other way."""
    return place.becomes(Kind.TIMES, "×") if place[0].text == "x" else None


def _is_spaced_letter(place: Place) -> bool:
    return place[0].mode is Mode.PROSE and not place[0].glued and not place[1].glued


def _compose(place: Place) -> Rewrite | None:
    if place[0].text == "o" and place[-1].kind in OPERAND_ENDS and place[1].kind in OPERAND_STARTS:
        return place.becomes(Kind.TIMES, "∘")
    return None


def _set_operator(place: Place) -> Rewrite | None:
    sign = {"n": "∩", "U": "∪", "u": "∪", "x": "×"}.get(place[0].text)
    if sign is None or not _is_spaced_letter(place):
        return None
    if place[-1].kind not in OPERAND_ENDS or place[1].kind not in OPERAND_STARTS:
        return None
    left = next((t for t in _clause_before_flat(place) if t.kind is not Kind.CLOSE), place[0])
    right = next((t for t in place.ahead(1, 4) if t.text != "("), place[0])
    on_left = is_set_like(left) or place[-1].text == "}" or place[-4].text == "^"
    if on_left and (is_set_like(right) or right.text in ("{", "f")):
        return place.becomes(Kind.TIMES if sign == "×" else Kind.SET_OPERATOR, sign)
    return None


def _clause_before_flat(place: Place) -> list[Token]:
    return [token for token in place.done[:-5:-1] if token.kind is not Kind.POSTFIX]


def _sign_as_script(place: Place) -> Rewrite | None:
    """The signs in `p^*`, `x^{\\prime}`, `S_+` and `V^\\perp` are no operators."""
    braced = place[1].text == GROUP
    signs = place.ahead(1 + braced, 3 + braced)
    if len(signs) < 2 or signs[1].text != signs[0].text:
        signs = signs[:1]
    text, length = "".join(sign.text for sign in signs), 1 + len(signs) + 2 * braced
    if braced and place[length - 1].text != GROUP:
        return None
    if text in ("*", "'", "''"):
        return place.becomes(Kind.POSTFIX, text, length)
    if text == "∁":
        return Rewrite(length, [place[0], place[length - 1].read_as(Kind.NAME, "c")])
    operand_follows = place[length].glued and place[length].kind in OPERAND_STARTS
    if text in ("+", "++", "-", "⊥", "max", "min") and (braced or not operand_follows):
        return Rewrite(length, [place[0], place[length - 1].read_as(Kind.NAME, text)])
    return None


def _raised_ordinal(place: Place) -> Rewrite | None:
    spelled = "".join(token.text for token in place.ahead(0, 5))
    if spelled == f"^{GROUP}th{GROUP}":
        return place.becomes(Kind.WORD, "th", 5)
    return None


def _modulus_as_script(place: Place) -> Rewrite | None:
    """`a ≡_m b` is `a ≡ b (mod m)`."""
    if place[0].text not in ("≡", "≢") or place[1].text != "_":
        return None
    start = after_scripts(place)
    side = list(takewhile(lambda t: t.kind is not Kind.RELATION, clause_after(place, start)))
    if not side or start == 2:
        return None
    opening, closing = place[1].read_as(Kind.OPEN, "("), side[-1].read_as(Kind.CLOSE, ")")
    modulus = [opening, place[1].read_as(Kind.MOD, "mod"), *place.ahead(2, start), closing]
    return Rewrite(start + len(side), [place[0], *side, *modulus])


def _square_modulus(place: Place) -> Rewrite | None:
    if place[0].text == "[" and place[1].is_word("mod") and place[3].text == "]":
        closing = place[3].read_as(Kind.CLOSE, ")")
        return Rewrite(4, [place[0].read_as(Kind.OPEN, "("), place[1], place[2], closing])
    return None


def _slice(place: Place) -> Rewrite | None:
    """The column `A_{:,j}` and the row `A_{i,:}`. A bullet stands for the index that is free."""
    subscript = place.ahead(0, 6)
    texts = [token.text for token in subscript[2:5]]
    if place[0].text != "_" or texts[1:2] != [","] or texts.count(":") != 1:
        return None
    if (place[1].kind, place[5].kind) != (Kind.OPEN, Kind.CLOSE):
        return None
    return Rewrite(6, [t.read_as(Kind.NAME, "•") if t.text == ":" else t for t in subscript])


def _square_index(place: Place) -> Rewrite | None:
    """`x[i]`, `A[i,j]` and `A[i][j]`."""
    if place[0].text != "[" or not place[0].glued or place[-1].kind is not Kind.NAME:
        return None
    shape = "".join("i" if t.text in ("i", "j", "k") else t.text for t in place.ahead(0, 6))
    for form, indices in (("[i][i]", (1, 4)), ("[i,i]", (1, 3)), ("[i]", (1,))):
        if shape.startswith(form):
            *opened, closing = grouped([place[offset] for offset in indices])
            script = place[0].read_as(Kind.SCRIPT, "_")
            return Rewrite(len(form), [script, *opened, closing.through(place[len(form) - 1])])
    return None


def _star(declared: frozenset[str], place: Place) -> Rewrite | None:
    """The star of `p*`, which is followed by no factor."""
    star, after = place[0], place[1]
    if star.text != "*" or not star.glued or place[-1].kind is not Kind.NAME:
        return None
    multiplies = after.kind in OPERAND_STARTS or (after.kind is Kind.PLUS and after.glued)
    if multiplies and place[-1].text + "*" not in declared:
        return None
    return place.becomes(Kind.POSTFIX, "*")


def _side(place: Place) -> Rewrite | None:
    side = _SIDES.get(place[0].text.lower())
    if side and (place[-1].kind in OPERATORS or place[1].kind in OPERATORS | {Kind.SCRIPT}):
        return place.becomes(Kind.REFERENCE, side)
    return None


def _infix(place: Place) -> Rewrite | None:
    negated = place[0].text == "not"
    length = 1 + negated
    kind, sign = symbols.INFIX_WORDS.get(place[length - 1].text, (Kind.WORD, ""))
    after = place[length]
    if not sign or place[-1].kind not in OPERAND_ENDS or (negated and sign not in symbols.NEGATED):
        return None
    if after.kind not in OPERAND_STARTS and not after.is_word(*_SIDES):
        return None
    if sign in ("∈", "∉"):
        bracketed = after.kind is Kind.OPEN and place[length + 1].kind is not Kind.WORD
        is_set = is_set_like(after) or bracketed or after.kind is Kind.WORD or after.text == "f"
        if not is_set or any(token.kind is Kind.RELATION for token in clause_before(place)):
            return None
    return place.becomes(kind, symbols.NEGATED[sign] if negated else sign, length)


def _choose(place: Place) -> Rewrite | None:
    between = place[-1].kind in OPERAND_ENDS and place[1].kind in OPERAND_STARTS
    if place[0].text == "choose" and between and any(t.text == ")" for t in place.ahead(2, 7)):
        return place.becomes(Kind.TIMES, "choose")
    return None


def _mod(place: Place) -> Rewrite | None:
    """ "mod" is part of a formula that relates two things, and a word anywhere else."""
    if not place[0].is_word("mod", "modulo") or place[1].kind not in OPERAND_STARTS:
        return None
    bracketed = place[-1].text == "("
    earlier = Place(place.tokens, place.index, place.done[-REACH : len(place.done) - bracketed])
    before = clause_before(earlier)
    if before and any(token.kind is Kind.RELATION for token in before + clause_after(place)):
        return place.becomes(Kind.MOD, "mod")
    return None


def _range(place: Place) -> Rewrite | None:
    """`i = 1..n` is `i = 1, …, n`."""
    if place[-1].kind not in OPERAND_ENDS or place[1].kind not in OPERAND_STARTS:
        return None
    assigned = place[-1].kind is Kind.NUMBER and place[-2].text in ("=", "{", "[")
    return Rewrite(1, range_tokens(place[0])) if place[0].text == ".." or assigned else None


def _product_dot(place: Place) -> Rewrite | None:
    """A full stop with a factor on each side and the same space on both: `2.k`, `|x| . 1`."""
    before, dot, after = place[-1], place[0], place[1]
    if dot.text != "." or before.kind not in OPERAND_ENDS or after.kind not in OPERAND_STARTS:
        return None
    same_formula = before.region == dot.region == after.region
    if same_formula and dot.space is after.space and after.space is not Space.WIDE:
        return place.becomes(Kind.TIMES, "·")
    return None


def _some_integer(place: Place) -> Rewrite | None:
    """The brackets in `2(some integer) + 1`."""
    length = 3 + place[1].is_word("some", "an", "another")
    if not place[length - 2].is_word("integer", "int") or place[length - 1].text != ")":
        return None
    if place[-1].kind is Kind.TIMES or (place[0].glued and place[-1].kind in OPERAND_ENDS):
        return place.becomes(Kind.REFERENCE, "integer", length)
    return None


def _number_set(defined: frozenset[str], place: Place) -> Rewrite | None:
    """The `Z` of `k in Z`, unless the letter has been given another meaning."""
    name, before, after = place[0].text, place[-1], place[1]
    is_bound = name == "N" and before.text == "∈"  # the N of a limit is no set
    if name not in "RZNQS" or (name in defined and not is_bound):
        return None
    raised = after.text == "^" and place[3].text not in ("T", "⊤", "c") and place[2].text != "-"
    if name == "S":
        meant = raised and (before.text == "∈" or before.is_word("in"))
    else:
        mapped = before.text == "→" or after.text == "→"
        mapped &= name != "Q" or "P" not in (place[-2].text, place[2].text)
        meant = before.is_sign("∈", "∉") or before.is_word("in") or mapped
        meant |= name == "R" and raised and before.is_word("of", "on", "for", "over", "span")
    return place.becomes(Kind.NAME, symbols.BLACKBOARD[name]) if meant else None


def _unapplied(place: Place) -> Rewrite | None:
    """The root in "take √ of both sides"."""
    if place[1].kind in PROSE and place[-1].kind in PROSE:
        return place.becomes(Kind.WORD, place[0].text.replace("√", "sqrt"))
    return None
