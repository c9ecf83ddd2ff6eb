"""The ways in which a keyboard spells sums, products and limits."""

from leanside.notation.rewriting import Place, Rewrite
from leanside.notation.scan.neighbours import (
    REACH,
    after_scripts,
    clause_after,
    is_set_like,
    range_tokens,
)
from leanside.notation.tokens import (
    GROUP,
    OPERAND_STARTS,
    Kind,
    grouped,
)


def spoken_operator(place: Place) -> Rewrite | None:
    """`sum from i = 1 to n of`, `sum(i = 1 to n)`, `lim x->2` and `lim as x->2 of`."""
    name = {"Σ": "sum", "limit": "lim"}.get(place[0].text, place[0].text.lower())
    if name not in ("sum", "prod", "lim") or place[-1].is_word("the", "we"):
        return None
    script = place[1].read_as(Kind.SCRIPT, "_")
    if place[1].is_word("over") and place[2].kind is Kind.NAME and place[3].is_word("of"):
        summed = [place[0].read_as(Kind.BIG, name), script, *grouped([place[2]])]
        return Rewrite(4, summed) if place[4].kind in OPERAND_STARTS else None
    bracketed = place[1].text == "("
    start = 1 + (bracketed or place[1].is_word("from", "as"))
    if place[start].kind is not Kind.NAME or place[start + 1].text != "=→"[name == "lim"]:
        return None
    end = _glued_until(place, start + 2)
    below = place.ahead(start, end)
    if name != "lim" and place[end].text in ("to", "..", "…"):
        upper = _glued_until(place, end + 1)
        below += range_tokens(place[end]) + place.ahead(end + 1, upper)
        end = upper
    elif name != "lim":
        return None
    if bracketed and place[end].text != ")":
        return None
    end += bracketed
    end += place[end].is_word("of")
    if place[end].kind not in OPERAND_STARTS:
        return None
    return Rewrite(end, [place[0].read_as(Kind.BIG, name), script, *grouped(below)])


def _glued_until(place: Place, start: int) -> int:
    """The end of a bound such as `n-1`, which has no space inside it."""
    end = start + 1
    while end < REACH and place[end].glued:
        if place[end].kind not in (Kind.NAME, Kind.NUMBER, Kind.PLUS):
            break
        end += 1
    return end


def unbraced_range(place: Place) -> Rewrite | None:
    """`sum_i=1^n`"""
    if (place[-1].kind is Kind.BIG or place[-1].text == "Σ") and place[3].text == GROUP:
        sign, start = place[4], place[5]
        if sign.kind is Kind.RELATION and sign.glued and start.kind in (Kind.NUMBER, Kind.NAME):
            return Rewrite(6, [place[0], *grouped([place[2], sign, start])])
    return None


def sigma(declared: frozenset[str], place: Place) -> Rewrite | None:
    """Σ is a sum in `Σᵢ xᵢ` and `Σ xᵢ²`, and a matrix in `UΣVᵀ` and `Σᵢᵢ`."""
    operator = {"Σ": "sum", "Π": "prod"}.get(place[0].text)
    if operator is None:
        return None
    end = after_scripts(place)
    if place[end].kind not in OPERAND_STARTS:
        return None
    scripts = [token.text for token in place.ahead(1, end)]
    if "_" in scripts:
        names = [token.text for token in place.ahead(1, end) if token.kind is Kind.NAME]
        is_sum = "=" in scripts or len(set(names)) == len(names) > 0
    else:
        indexed = any(token.text == "_" for token in clause_after(place)[:6])
        free = place[0].text not in declared and not is_set_like(place[-1])
        is_sum = not scripts and free and (indexed or not is_set_like(place[1]))
    return place.becomes(Kind.BIG, operator) if is_sum else None
