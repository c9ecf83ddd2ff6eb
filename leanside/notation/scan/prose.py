"""Finds the signs that belong to the prose: bullets, labels, hyphens, dashes and brackets.

In "3) so x = 2k (k is odd)", `3)` becomes a LABEL and the last two brackets become MARKs.
Afterwards every bracket that is still OPEN or CLOSE is part of a formula.
"""

from itertools import pairwise

from leanside.notation import english
from leanside.notation.pieces import Gap
from leanside.notation.rewriting import Place, Rewrite, rewrite
from leanside.notation.tokens import (
    ARITHMETIC,
    EDGE,
    OPERAND_ENDS,
    OPERAND_STARTS,
    OPERATORS,
    PROSE,
    Kind,
    Mode,
    Space,
    Token,
    at,
    partners,
)

_ROMAN = frozenset({"i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"})
_LABEL_SIGNS = frozenset({"*", "**", "^", "†", "★"})
_LOGIC = frozenset({Kind.CONNECTIVE, Kind.NOT})
_LOOKAHEAD = 40


def mark_lines(tokens: list[Token]) -> list[Token]:
    """The rules that run before letters are sorted into words and names."""
    dashed_lines = sum(
        before.kind is Kind.BREAK and token.text == "-"
        for before, token in pairwise([EDGE, *tokens])
    )
    return rewrite(
        tokens,
        {
            Kind.NUMBER: [_numbered_line, _one_to_one],
            Kind.LETTERS: [_lettered_line, _step_heading, _because, _initials],
            Kind.OPEN: [_bracketed_label],
            Kind.PLUS: [_bullet if dashed_lines > 1 else _lone_bullet],
            Kind.TIMES: [_bullet],
            Kind.MARK: [_bullet],
            Kind.BREAK: [_line_break_inside_formula],
        },
    )


def join_words(tokens: list[Token]) -> list[Token]:
    """The rules that need to know which runs are words."""
    return rewrite(
        tokens,
        {
            Kind.WORD: [_abbreviation, _compound, _named_norm],
            Kind.NUMBER: [_named_norm, _ordinal],
            Kind.NAME: [_named_norm],
            Kind.PLUS: [_dash],
            Kind.TIMES: [_slash],
            Kind.POSTFIX: [_punctuation],
            Kind.DOTS: [_trailing_off],
        },
    )


def _opens_line(place: Place) -> bool:
    return place[-1].kind is Kind.BREAK and place[0].mode is Mode.PROSE


def _numbered_line(place: Place) -> Rewrite | None:
    if _opens_line(place) and place[1].text in (".", ")", ":") and place[1].glued:
        length = 3 if (place[1].text, place[2].text) == (".", ")") else 2
        if place[length].kind is not Kind.BREAK and len(place[0].text) < 4:
            return place.becomes(Kind.LABEL, f"({place[0].text})", length)
    return None


def _lettered_line(place: Place) -> Rewrite | None:
    name = place[0].text
    if _opens_line(place) and place[1].text == ")" and (name in _ROMAN or name in "abcdef"):
        return place.becomes(Kind.LABEL, f"({name})", 2)
    return None


def _step_heading(place: Place) -> Rewrite | None:
    numbered = place[0].is_word("step") and place[1].kind is Kind.NUMBER
    if _opens_line(place) and numbered and place[2].text in (".", ":", ")"):
        return place.becomes(Kind.LABEL, f"({place[1].text})", 3)
    return None


def _bracketed_label(place: Place) -> Rewrite | None:
    stars = 2 if place[1].text in _LABEL_SIGNS and place[2].text in _LABEL_SIGNS else 1
    inside, length = place[1], stars + 2
    if (place[0].text, place[length - 1].text) not in (("(", ")"), ("[", "]")):
        return None
    if inside.text in _LABEL_SIGNS:
        name = "".join(t.text.replace("^", "**") for t in place.ahead(1, length - 1))
        return place.becomes(Kind.LABEL, f"({name})", length)
    cited = place[-1].is_word("part", "by", "from", "in", "and", "case", "using", "of")
    cited |= place[-1].text in (".", ":") and not place[0].glued
    set_off = place[-1].kind is Kind.DOTS or place[0].space is Space.WIDE
    cited |= set_off and not place[0].glued and place[length].kind is Kind.BREAK
    lettered = inside.text in _ROMAN or (inside.text in "abcdef" and inside.kind is Kind.LETTERS)
    if not (inside.kind is Kind.NUMBER or (lettered and (cited or _opens_line(place)))):
        return None
    if _stands_apart(place, place[length]):
        return place.becomes(Kind.LABEL, f"({inside.text})", length)
    return None


def _stands_apart(place: Place, after: Token) -> bool:
    """Whether a bracketed number is outside any formula, unlike those in `f(2)` and `(2)(3)`."""
    before = place[-1]
    if after.glued and after.kind in OPERAND_STARTS | {Kind.SCRIPT, Kind.LETTERS}:
        return before.kind is Kind.BREAK and after.kind is Kind.LETTERS and len(after.text) > 1
    if before.kind in (Kind.BREAK, Kind.MARK, Kind.LABEL, Kind.SEPARATOR, Kind.WORD):
        return True
    if before.kind is Kind.LETTERS and len(before.text) > 1 and before.mode is Mode.PROSE:
        is_function = before.is_word("sqrt", "abs", "mod") or place[-2].kind in OPERATORS
        return not place[0].glued and (not is_function or after.kind is Kind.BREAK)
    if before.kind in OPERATORS:
        return place[-2].kind is Kind.LABEL and before.kind in ARITHMETIC
    if before.kind is Kind.DOTS:
        in_product = place[-2].kind in OPERATORS | {Kind.CLOSE}  # as in n(n − 1)…(1)
        return after.kind is Kind.BREAK or not (in_product or before.glued)
    ends = after.kind in PROSE or after.kind in (Kind.SEPARATOR, Kind.LETTERS)
    least_space = Space.SOME if place[0].mode is Mode.PROSE else Space.WIDE
    return before.kind in OPERAND_ENDS | {Kind.LETTERS} and ends and place[0].space >= least_space


def _bullet(place: Place) -> Rewrite | None:
    if not _opens_line(place) or place[0].text not in ("•", "-", "*", "·", "∘"):
        return None
    if place[0].text != "•" and (place[1].glued or _continues_a_sum(place)):
        return None
    return place.becomes(Kind.BREAK, Gap.ITEM)


def _lone_bullet(place: Place) -> Rewrite | None:
    """With no list around it, a dash before mathematics is a minus sign."""
    return _bullet(place) if place[1].kind is Kind.LETTERS and len(place[1].text) > 1 else None


def _continues_a_sum(place: Place) -> bool:
    """A line that starts with a minus, after an unfinished formula, and states nothing itself."""
    if place[-1].text != Gap.LINE or place[-2].kind not in OPERAND_ENDS | {Kind.LETTERS}:
        return False
    for token in place.ahead(1, _LOOKAHEAD):
        if token.kind is Kind.BREAK:
            break
        is_word = token.kind is Kind.LETTERS and len(token.text) > 2
        if is_word or token.kind in (Kind.RELATION, Kind.BAR):
            return False
    return True


def _line_break_inside_formula(place: Place) -> Rewrite | None:
    """A line that ends in an operator, or is followed by one, runs on."""
    before, after = place[-1], place[1]
    if place[0].text != Gap.LINE:
        return None
    operand = OPERAND_ENDS | {Kind.LETTERS}
    dangling = before.kind in OPERATORS and place[-2].kind in operand and before.text != "*"
    if after.text == "-" and after.mode is Mode.PROSE:
        leading = not place[2].glued and _continues_a_sum(
            Place(place.tokens, place.index + 1, [before, place[0]])
        )
    else:
        leading = after.kind in ARITHMETIC and after.text in ("+", "-", "·", "×", "∪", "∩")
        leading &= before.kind in operand and (after.text != "-" or _states_nothing(place))
    if dangling and after.kind is Kind.RELATION and after.text == before.text:
        place.done.pop()  # the sign is repeated on the next line
        return None
    return Rewrite(1, []) if leading or (dangling and after.kind is not Kind.BREAK) else None


def _states_nothing(place: Place) -> bool:
    for token in place.ahead(1, _LOOKAHEAD):
        if token.kind in (Kind.BREAK, Kind.RELATION):
            return token.kind is Kind.BREAK
    return True


def _is_glued_triple(place: Place, first: str, middle: str, last: str) -> bool:
    texts = (place[0].text.lower(), place[1].text, place[2].text.lower())
    apart = all(
        neighbour.kind not in OPERATORS | {Kind.SCRIPT} for neighbour in (place[-1], place[3])
    )
    glued = place[1].glued and place[2].glued
    return texts == (first, middle, last) and glued and apart and place[0].mode is Mode.PROSE


def _one_to_one(place: Place) -> Rewrite | None:
    if _is_glued_triple(place, "1", "-", "1") or _is_glued_triple(place, "1", ":", "1"):
        return place.becomes(Kind.WORD, "1-1", 3)
    return None


def _because(place: Place) -> Rewrite | None:
    fraction = place[3].kind in (Kind.SEPARATOR, Kind.CLOSE) or place[3].is_word("is", "and", "in")
    if _is_glued_triple(place, "b", "/", "c") and not fraction and place[3].text != ".":
        return place.becomes(Kind.WORD, "because", 3)
    return None


def _initials(place: Place) -> Rewrite | None:
    for first, last in (("C", "S"), ("AM", "GM")):
        if place[0].text == first and _is_glued_triple(place, first.lower(), "-", last.lower()):
            return place.becomes(Kind.WORD, f"{first}-{last}", 3)
    return None


def _abbreviation(place: Place) -> Rewrite | None:
    """Dots inside and after an abbreviation go, except one that also ends a sentence."""
    word = place[0]
    goes_on = place[2].text == "," or (place[2].kind is Kind.WORD and place[2].text.islower())
    is_short = word.is_word(*english.ABBREVIATIONS) or (
        goes_on and word.is_word(*english.SHORTENED_ADJECTIVES)
    )
    length = 1 + (is_short and place[1].text == ".")
    if "." not in word.text and length == 1:
        return None
    plain = word._replace(text=word.text.replace(".", ""))
    following = place[length]
    ends = following.kind is Kind.BREAK or following.text.istitle() & (following.kind is Kind.WORD)
    if length == 2:
        return None if ends else Rewrite(2, [plain.through(place[1])])
    if ends and word.text.endswith(".") and plain.is_word("psd", "ih", "lhs", "rhs"):
        return Rewrite(1, [plain, word.read_as(Kind.MARK, ".")])
    return Rewrite(1, [plain])


def _is_hyphen(place: Place, offset: int) -> bool:
    return place[offset].text == "-" and place[offset].glued and place[offset + 1].glued


def _compound(place: Place) -> Rewrite | None:
    length = 1
    while _is_hyphen(place, length) and place[length + 1].kind is Kind.WORD:
        length += 2
    if length == 1 or place[0].is_word("lhs", "rhs"):
        return None
    return place.becomes(Kind.WORD, "".join(t.text for t in place.ahead(0, length)), length)


def _named_norm(place: Place) -> Rewrite | None:
    """ "2-norm", "l2 norm", "$\\ell_\\infty$ norm" and their like become one word."""
    ahead = place.ahead(0, 7)
    end = next((i for i, token in enumerate(ahead) if token.is_word("norm", "norms")), 0)
    parts = "".join(t.text for t in ahead[:end] if t.text not in ("_", "^", "group", "-"))
    order = {"∞": "inf", "F": "frobenius"}.get(parts.lstrip("lLℓ"), parts.lstrip("lLℓ"))
    named = parts != order or place[-1].is_word("the") or (end and place[end - 1].text == "-")
    if order in ("1", "2", "inf", "frobenius") and named and place[-1].kind not in OPERATORS:
        return place.becomes(Kind.WORD, f"{order}-{place[end].text.lower()}", end + 1)
    return None


def _ordinal(place: Place) -> Rewrite | None:
    if place[1].glued and place[1].is_word("st", "nd", "rd", "th"):
        return place.becomes(Kind.WORD, place[0].text + place[1].text, 2)
    return None


def _dash(place: Place) -> Rewrite | None:
    before, after = place[-1], place[1]
    if place[0].text != "-" or place[0].mode is not Mode.PROSE:
        return None
    if before.is_word("lhs", "rhs") or after.is_word("lhs", "rhs"):
        return None
    if _is_hyphen(place, 0) and Kind.WORD in (before.kind, after.kind):
        return Rewrite(1, [])  # the hyphen of "i-th" only joins
    heading = before.kind is Kind.NUMBER and place[-2].is_word(*english.NUMBERED)
    if after.kind is Kind.WORD or (not after.glued and (before.kind in PROSE or heading)):
        return place.becomes(Kind.MARK, "—")
    return None


def _slash(place: Place) -> Rewrite | None:
    if place[-1].kind is Kind.WORD and place[1].kind is Kind.WORD:
        return place.becomes(Kind.MARK, place[0].text)
    return None


def _punctuation(place: Place) -> Rewrite | None:
    """An exclamation mark or a quotation mark, which look like a factorial and a prime."""
    sign = place[0]
    if sign.mode is not Mode.PROSE or sign.text not in ("!", "'", "''"):
        return None
    attached = sign.glued and place[-1].kind in OPERAND_ENDS and place[-1].region == sign.region
    if sign.text == "'" and place[1].glued and place[1].text == "s" and attached:
        return place.becomes(Kind.WORD, "'s", 2)
    if attached and not (_exclaims(place) if sign.text == "!" else _closes_quotation(place)):
        return None
    return place.becomes(Kind.MARK, "!" if sign.text == "!" else '"')


def _closes_quotation(place: Place) -> bool:
    quotes = sum(token.text == '"' for token in place.done[-_LOOKAHEAD:])
    ends = place[1].kind in PROSE or place[1].kind is Kind.SEPARATOR
    return place[-1].kind is Kind.NUMBER or (quotes % 2 == 1 and ends and not _primed_before(place))


def _primed_before(place: Place) -> bool:
    return any(token.is_sign("'") for token in place.done[-_LOOKAHEAD:])


def _exclaims(place: Place) -> bool:
    after = place[1]
    if place[-1].text in ("n", "k") and place[-2].is_sign("<", "≤", ">", "≥"):
        return False  # 2ⁿ < n!
    ends = after.kind is Kind.BREAK or (after.kind is Kind.WORD and after.text.istitle())
    nearby = pairwise(place.done[-_LOOKAHEAD:] + place.ahead(1, _LOOKAHEAD))
    return ends and not any(sign.is_sign("!") and of.kind in OPERAND_ENDS for of, sign in nearby)


def _trailing_off(place: Place) -> Rewrite | None:
    before = place[-1]
    if before.kind in PROSE or (place[1].kind in PROSE and before.kind in OPERAND_ENDS):
        decimals = before.kind is Kind.NUMBER and "." in before.text
        return None if decimals else place.becomes(Kind.MARK, "." if place[0].text == ".." else "…")
    return None


def mark_prose_brackets(tokens: list[Token]) -> list[Token]:
    """Brackets around words, around a lone sign or around a remark such as `(k ∈ ℤ)`."""
    marked, partner = list(tokens), partners(tokens)
    contents: list[set[Kind]] = [set()]
    cited = set()  # the brackets that have become part of a label
    for index, token in enumerate(tokens):
        if token.kind is Kind.OPEN and index in partner:
            contents.append(set())
        elif token.kind is Kind.CLOSE and index in partner:
            inside, start = contents.pop(), partner[index]
            doubled = partner.get(start + 1) == index - 1 and marked[start + 1].kind is Kind.MARK
            if doubled or _is_prose_pair(tokens, start, index, inside):
                marked[start] = tokens[start].read_as(Kind.MARK)
                marked[index] = token.read_as(Kind.MARK)
            contents[-1] |= (inside & PROSE) or {Kind.OPEN}
        elif token.text == ")" and _ends_citation(tokens, index):
            number = tokens[index - 1]
            marked[index - 1] = number.read_as(Kind.LABEL)._replace(
                text=f"({number.text})", span=number.span.joined(token.span)
            )
            cited.add(index)
        elif token.text in ("(", ")", "[", "]") and _is_stray(tokens, index):
            marked[index] = token.read_as(Kind.MARK)
        else:
            contents[-1].add(token.kind)
    return [token for index, token in enumerate(marked) if index not in cited]


def _ends_citation(tokens: list[Token], index: int) -> bool:
    """Whether it is the unpaired bracket of "from 1) and 2)"."""
    is_number = tokens[index].glued and at(tokens, index - 1).kind is Kind.NUMBER
    return is_number and at(tokens, index - 2).kind in (Kind.WORD, Kind.SEPARATOR)


def _is_stray(tokens: list[Token], index: int) -> bool:
    step = 1 if tokens[index].kind is Kind.OPEN else -1
    return at(tokens, index + step).kind in PROSE


def _is_prose_pair(tokens: list[Token], start: int, end: int, inside: set[Kind]) -> bool:
    opening, before, after = tokens[start], at(tokens, start - 1), at(tokens, end + 1)
    if opening.text not in ("(", "["):
        return False
    applied = opening.glued and before.kind in OPERAND_ENDS | {Kind.SCRIPT, Kind.FUNCTION}
    if applied or before.kind in ARITHMETIC | {Kind.SCRIPT, Kind.FUNCTION}:
        return False
    if inside & (PROSE - {Kind.BREAK}) or not inside & OPERAND_STARTS:
        return True
    if tokens[start + 1].kind is Kind.TIMES or (
        opening.space is Space.WIDE and tokens[start + 1].text == "+"
    ):
        return True  # an operation on both sides, as in "(÷2)"
    if Kind.MOD in inside and tokens[start + 1].kind is Kind.MOD:
        return False
    states = inside & {Kind.RELATION, Kind.QUANTIFIER} or _has_divides(tokens, start, end, inside)
    if before.kind is Kind.CONNECTIVE or after.kind is Kind.CONNECTIVE:
        return bool(states) and before.kind in OPERAND_ENDS
    return bool(states) and before.kind not in _LOGIC and not _follows_binder(tokens, start)


def _has_divides(tokens: list[Token], start: int, end: int, inside: set[Kind]) -> bool:
    if Kind.BAR not in inside or end - start > _LOOKAHEAD:
        return False
    return sum(token.kind is Kind.BAR for token in tokens[start:end]) == 1


def _follows_binder(tokens: list[Token], start: int) -> bool:
    for token in reversed(tokens[max(start - 8, 0) : start]):
        if token.kind in PROSE or token.kind is Kind.QUANTIFIER:
            return token.kind is Kind.QUANTIFIER
    return False
