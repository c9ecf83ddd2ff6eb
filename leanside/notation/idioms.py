"""Mathematics as a keyboard forces it to be spelled, rewritten to its signs.

`x1 in A n B` becomes `x_1 ∈ A ∩ B`. Each rule needs mathematics around it, so that "symmetric in
B" and "the n rows" are left alone.
"""

from functools import partial

from leanside.notation import english, symbols
from leanside.notation.rewriting import Place, Rewrite, rewrite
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
_SETS = frozenset("ℝℤℕℚℂ𝕊∅𝒫")
_CLAUSE_ENDS = PROSE | {Kind.SEPARATOR, Kind.CONNECTIVE, Kind.QUANTIFIER}
_REACH = 60


def read_idioms(tokens: list[Token], declared: frozenset[str]) -> list[Token]:
    defined = declared | {
        token.text
        for index, token in enumerate(tokens)
        if token.kind is Kind.NAME
        and at(tokens, index + 1).text in ("=", "be")
        and at(tokens, index - 1).kind in _CLAUSE_ENDS
    }
    if any(token.is_sign("Y") for token in tokens):
        defined |= {"Z"}  # the third of the sets X, Y and Z
    tokens = _backward_arrows(tokens)
    has_matrices = any(
        token.text in ("T", "⊤") and at(tokens, index - 2).text == "^"
        for index, token in enumerate(tokens)
    )
    letters = [_numbered_name, _cross, _compose] + ([] if has_matrices else [_set_operator])
    tokens = rewrite(
        tokens,
        {
            Kind.NAME: letters,
            Kind.NUMBER: [_numeric_shape],
            Kind.SCRIPT: [_sign_as_script, _unbraced_range],
            Kind.TIMES: [partial(_star, declared)],
            Kind.WORD: [_side, _infix, _choose, _spoken_operator],
            Kind.BIG: [_spoken_operator],
            Kind.MARK: [_product_dot],
            Kind.DOTS: [_range],
            Kind.OPEN: [_some_integer],
        },
    )
    return rewrite(
        tokens,
        {
            Kind.NAME: [partial(_sigma, declared), partial(_number_set, defined)],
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


def _clause_before(place: Place) -> list[Token]:
    """The mathematics that leads up to here, back to a word or a comma outside brackets."""
    found: list[Token] = []
    depth = 0
    for token in reversed(place.done[-_REACH:]):
        depth += (token.kind is Kind.CLOSE) - (token.kind is Kind.OPEN)
        if token.kind in PROSE or depth < 0 or (depth == 0 and token.kind in _CLAUSE_ENDS):
            break
        if depth == 0:
            found.append(token)
    return found


def _clause_after(place: Place, start: int = 1) -> list[Token]:
    ahead = place.ahead(start, _REACH)
    return ahead[: next((i for i, t in enumerate(ahead) if t.kind in _CLAUSE_ENDS), len(ahead))]


def _numbered_name(place: Place) -> Rewrite | None:
    name, digits = place[0], place[1]
    if digits.kind is not Kind.NUMBER or not digits.glued or digits.region != name.region:
        return None
    if place[-1].kind is Kind.SCRIPT or name.text == "∞" or not digits.text.isdigit():
        return None
    return Rewrite(2, [name, digits.read_as(Kind.SCRIPT, "_"), *grouped([digits])])


def _numeric_shape(place: Place) -> Rewrite | None:
    rows, cross, columns, after = (place[offset] for offset in range(4))
    if cross.text == "x" and cross.glued and columns.kind is Kind.NUMBER and columns.glued:
        alone = place[-1].kind in _CLAUSE_ENDS and after.kind in _CLAUSE_ENDS
        if alone or (place[-2].text == "^" and after.kind is Kind.CLOSE):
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
    on_left = _is_set_like(left) or place[-1].text == "}" or place[-4].text == "^"
    if on_left and (_is_set_like(right) or right.text in ("{", "f")):
        return place.becomes(Kind.TIMES if sign == "×" else Kind.SET_OPERATOR, sign)
    return None


def _clause_before_flat(place: Place) -> list[Token]:
    return [token for token in place.done[:-5:-1] if token.kind is not Kind.POSTFIX]


def _is_set_like(token: Token) -> bool:
    return token.kind is Kind.NAME and (token.text[0] in _SETS or "A" <= token.text[0] <= "Z")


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
    if text in ("+", "++", "-", "⊥") and (braced or not operand_follows):
        return Rewrite(length, [place[0], place[length - 1].read_as(Kind.NAME, text)])
    return None


def _unbraced_range(place: Place) -> Rewrite | None:
    """`sum_i=1^n`"""
    if (place[-1].kind is Kind.BIG or place[-1].text == "Σ") and place[3].text == GROUP:
        sign, start = place[4], place[5]
        if sign.kind is Kind.RELATION and sign.glued and start.kind in (Kind.NUMBER, Kind.NAME):
            return Rewrite(6, [place[0], *grouped([place[2], sign, start])])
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
        is_set = _is_set_like(after) or bracketed or after.kind is Kind.WORD or after.text == "f"
        if not is_set or any(token.kind is Kind.RELATION for token in _clause_before(place)):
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
    earlier = Place(place.tokens, place.index, place.done[-_REACH : len(place.done) - bracketed])
    before = _clause_before(earlier)
    if before and any(token.kind is Kind.RELATION for token in before + _clause_after(place)):
        return place.becomes(Kind.MOD, "mod")
    return None


def _spoken_operator(place: Place) -> Rewrite | None:
    """`sum from i = 1 to n of`, `sum(i = 1 to n)`, `lim x->2` and `lim as x->2 of`."""
    name = place[0].text.lower().replace("limit", "lim")
    if name not in ("sum", "prod", "lim") or place[-1].is_word("the", "we"):
        return None
    bracketed = place[1].text == "("
    start = 1 + (bracketed or place[1].is_word("from", "as"))
    if place[start].kind is not Kind.NAME or place[start + 1].text != "=→"[name == "lim"]:
        return None
    end = _glued_until(place, start + 2)
    below = place.ahead(start, end)
    if name != "lim" and place[end].text in ("to", "..", "…"):
        upper = _glued_until(place, end + 1)
        below += _range_tokens(place[end]) + place.ahead(end + 1, upper)
        end = upper
    elif name != "lim":
        return None
    if bracketed and place[end].text != ")":
        return None
    end += bracketed
    end += place[end].is_word("of")
    if place[end].kind not in OPERAND_STARTS:
        return None
    script = place[start].read_as(Kind.SCRIPT, "_")
    return Rewrite(end, [place[0].read_as(Kind.BIG, name), script, *grouped(below)])


def _glued_until(place: Place, start: int) -> int:
    """The end of a bound such as `n-1`, which has no space inside it."""
    end = start + 1
    while end < _REACH and place[end].glued:
        if place[end].kind not in (Kind.NAME, Kind.NUMBER, Kind.PLUS):
            break
        end += 1
    return end


def _range_tokens(dots: Token) -> list[Token]:
    comma = dots.read_as(Kind.SEPARATOR, ",")
    return [comma, dots.read_as(Kind.DOTS, "…"), comma]


def _range(place: Place) -> Rewrite | None:
    """`i = 1..n` is `i = 1, …, n`."""
    if place[-1].kind not in OPERAND_ENDS or place[1].kind not in OPERAND_STARTS:
        return None
    assigned = place[-1].kind is Kind.NUMBER and place[-2].text in ("=", "{", "[")
    return Rewrite(1, _range_tokens(place[0])) if place[0].text == ".." or assigned else None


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


def _after_scripts(place: Place) -> int:
    """The offset of the first token after this one's scripts."""
    offset = 1
    while place[offset].kind is Kind.SCRIPT and offset < _REACH:
        offset += 2
        depth = int(place[offset - 1].kind is Kind.OPEN)
        while depth and offset < _REACH:
            depth += (place[offset].kind is Kind.OPEN) - (place[offset].kind is Kind.CLOSE)
            offset += 1
    return offset


def _sigma(declared: frozenset[str], place: Place) -> Rewrite | None:
    """Σ is a sum in `Σᵢ xᵢ` and `Σ xᵢ²`, and a matrix in `UΣVᵀ` and `Σᵢᵢ`."""
    operator = {"Σ": "sum", "Π": "prod"}.get(place[0].text)
    if operator is None:
        return None
    end = _after_scripts(place)
    if place[end].kind not in OPERAND_STARTS:
        return None
    scripts = [token.text for token in place.ahead(1, end)]
    if "_" in scripts:
        names = [token.text for token in place.ahead(1, end) if token.kind is Kind.NAME]
        is_sum = "=" in scripts or len(set(names)) == len(names) > 0
    else:
        indexed = any(token.text == "_" for token in _clause_after(place)[:6])
        free = place[0].text not in declared and not _is_set_like(place[-1])
        is_sum = not scripts and free and (indexed or not _is_set_like(place[1]))
    return place.becomes(Kind.BIG, operator) if is_sum else None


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


def read_conditions(tokens: list[Token]) -> list[Token]:
    """Inside set braces and definitions by cases, the few words that can occur become signs."""
    brackets: list[str] = []

    def track(place: Place) -> None:
        if place[0].kind is Kind.OPEN:
            brackets.append(place[0].text)
        elif brackets:
            brackets.pop()

    def read(place: Place) -> Rewrite | None:
        return _condition_word(place, brackets[-1]) if brackets else None

    return rewrite(tokens, {Kind.OPEN: [track], Kind.CLOSE: [track], Kind.WORD: [read]})


def _condition_word(place: Place, bracket: str) -> Rewrite | None:
    word = place[0].text.lower()
    if bracket == GROUP and word == "to":
        return Rewrite(1, _range_tokens(place[0]))
    if bracket not in ("{", "cases"):
        return None
    if word in ("and", "or"):
        return place.becomes(Kind.CONNECTIVE, "∧" if word == "and" else "∨")
    length = 1 + (word == "is")
    if place[length - 1].is_word(*english.PROPERTIES):
        return place.becomes(Kind.PROPERTY, place[length - 1].text, length)
    if word == "st" or (word == "such" and place[1].is_word("that")):
        return place.becomes(Kind.SEPARATOR, ":", 1 + (word == "such"))
    if bracket == "cases" and word in ("if", "for", "when", "otherwise", "else"):
        return place.becomes(Kind.SEPARATOR, "&")
    return None
