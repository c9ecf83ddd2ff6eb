"""Sets, and functions between them."""

from collections.abc import Callable

from leanside.notation.notions.notion import ALPHA, BETA, GAMMA, Level, Notion, bound, build
from leanside.proof.terms import PROP, REAL, Arrow, Pair, SetOf, Term, exists, for_all, prop

_SET = SetOf(ALPHA)
_MAP = Arrow(ALPHA, BETA)
_OPERATION = ((_SET, _SET, _SET),)


def _subset(a: Term, b: Term) -> Term:
    assert isinstance(a.type, SetOf)
    x = bound("x", a.type.element, a, b)
    return for_all([x], prop("implies", prop("member", x, a), prop("member", x, b)))


def _injective(f: Term) -> Term:
    assert isinstance(f.type, Arrow)
    a, b = bound("a", f.type.domain, f), bound("b", f.type.domain, f)
    collide = prop("eq", build("apply", f, a), build("apply", f, b))
    return for_all([a, b], prop("implies", collide, prop("eq", a, b)))


def _surjective(f: Term) -> Term:
    assert isinstance(f.type, Arrow)
    x, y = bound("x", f.type.domain, f), bound("y", f.type.codomain, f)
    return for_all([y], exists([x], prop("eq", build("apply", f, x), y)))


def _extreme(values: Term, m: Term, *, greatest: bool) -> Term:
    y = bound("y", REAL, values, m)
    beaten = prop("le", y, m) if greatest else prop("le", m, y)
    bounds = for_all([y], prop("implies", prop("member", y, values), beaten))
    return prop("and", prop("member", m, values), bounds)


def _property(name: str, definition: Callable[[Term], Term]) -> Notion:
    return Notion(
        name,
        ((_MAP, PROP),),
        name.capitalize() + " {0}",
        "{0} is " + name,
        negated="{0} is not " + name,
        definition=definition,
    )


ENTRIES = (
    Notion("member", ((ALPHA, _SET, PROP),), "{0} ∈ {1}", "{0} ∈ {1}", negated="{0} ∉ {1}"),
    Notion(
        "subset",
        ((_SET, _SET, PROP),),
        "{0} ⊆ {1}",
        "{0} ⊆ {1}",
        negated="{0} ⊈ {1}",
        definition=_subset,
    ),
    Notion("union", _OPERATION, "{0} ∪ {1}", "{0:power} ∪ {1:power}", Level.SUM),
    Notion("intersection", _OPERATION, "{0} ∩ {1}", "{0:power} ∩ {1:power}", Level.SUM),
    Notion("difference", _OPERATION, "Set.diff {0} {1}", "{0:power} ∖ {1:power}", Level.SUM),
    Notion("complement", ((_SET, _SET),), "Set.compl {0}", "{0:atom}ᶜ", Level.POWER),
    Notion("empty", ((_SET,),), "Set.empty {element}", "∅", Level.ATOM),
    Notion("universe", ((_SET,),), "Set.univ {element}", "{element}", Level.ATOM),
    Notion("set_of", ((Arrow(ALPHA, PROP), _SET),), "setOf {0}", "{{{var} : {body}}}", Level.ATOM),
    Notion("powerset", ((_SET, SetOf(_SET)),), "Set.powerset {0}", "𝒫({0})", Level.ATOM),
    Notion(
        "product",
        ((_SET, SetOf(BETA), SetOf(Pair(ALPHA, BETA))),),
        "Set.prod {0} {1}",
        "{0:power} × {1:power}",
        Level.SUM,
    ),
    Notion("image", ((_MAP, _SET, SetOf(BETA)),), "Set.image {0} {1}", "{0:atom}({1})", Level.ATOM),
    Notion(
        "preimage",
        ((_MAP, SetOf(BETA), _SET),),
        "Set.preimage {0} {1}",
        "{0:atom}⁻¹({1})",
        Level.ATOM,
    ),
    Notion(
        "compose",
        ((Arrow(BETA, GAMMA), _MAP, Arrow(ALPHA, GAMMA)),),
        "Function.comp {0} {1}",
        "{0:power} ∘ {1:power}",
        Level.SUM,
    ),
    _property("injective", _injective),
    _property("surjective", _surjective),
    _property("bijective", lambda f: prop("and", prop("injective", f), prop("surjective", f))),
    Notion(
        "is_greatest",
        ((SetOf(REAL), REAL, PROP),),
        "IsGreatest {0} {1}",
        "{1} is the maximum of {0}",
        definition=lambda values, m: _extreme(values, m, greatest=True),
    ),
    Notion(
        "is_least",
        ((SetOf(REAL), REAL, PROP),),
        "IsLeast {0} {1}",
        "{1} is the minimum of {0}",
        definition=lambda values, m: _extreme(values, m, greatest=False),
    ),
)
