"""Connectives, quantifiers, equality, order, functions and pairs: all of them core Lean."""

from leanside.notation.notions.notion import ALPHA, BETA, Level, Notion
from leanside.proof.terms import INT, PROP, REAL, Arrow, Pair

_CONNECTIVE = ((PROP, PROP, PROP),)
_QUANTIFIER = ((Arrow(ALPHA, PROP), PROP),)
_EQUALITY = ((ALPHA, ALPHA, PROP),)
_ORDER = ((INT, INT, PROP), (REAL, REAL, PROP))

ENTRIES = (
    Notion("true", ((PROP,),), "True", "true", Level.ATOM),
    Notion("false", ((PROP,),), "False", "a contradiction", Level.ATOM),
    Notion("not", ((PROP, PROP),), "¬{0}", "not {0:atom}"),
    Notion("and", _CONNECTIVE, "{0} ∧ {1}", "{0:and} and {1:and}", Level.AND),
    Notion("or", _CONNECTIVE, "{0} ∨ {1}", "{0:relation} or {1:or}", Level.OR),
    Notion("implies", _CONNECTIVE, "{0} → {1}", "if {0:or}, then {1}", Level.IMPLIES),
    Notion("iff", _CONNECTIVE, "{0} ↔ {1}", "{0:or} if and only if {1:or}", Level.IFF),
    Notion("forall", _QUANTIFIER, "∀ {var}, {body}", "for every {var}, {body}", Level.QUANTIFIER),
    Notion(
        "exists",
        _QUANTIFIER,
        "∃ {var}, {body}",
        "there is {var} such that {body}",
        Level.QUANTIFIER,
    ),
    Notion("eq", _EQUALITY, "{0} = {1}", "{0:sum} = {1:sum}", negated="{0:sum} ≠ {1:sum}"),
    Notion("ne", _EQUALITY, "{0} ≠ {1}", "{0:sum} ≠ {1:sum}"),
    Notion("lt", _ORDER, "{0} < {1}", "{0:sum} < {1:sum}"),
    Notion("le", _ORDER, "{0} ≤ {1}", "{0:sum} ≤ {1:sum}"),
    Notion("gt", _ORDER, "{0} > {1}", "{0:sum} > {1:sum}"),
    Notion("ge", _ORDER, "{0} ≥ {1}", "{0:sum} ≥ {1:sum}"),
    Notion(
        "ite",
        ((PROP, ALPHA, ALPHA, ALPHA),),
        "if {0} then {1} else {2}",
        "({1} if {0}, otherwise {2})",
        Level.ATOM,
    ),
    Notion("apply", ((Arrow(ALPHA, BETA), ALPHA, BETA),), "{0} {1}", "{0:atom}({1})", Level.ATOM),
    Notion(
        "pair", ((ALPHA, BETA, Pair(ALPHA, BETA)),), "Prod.mk {0} {1}", "({0}, {1})", Level.ATOM
    ),
    Notion("first", ((Pair(ALPHA, BETA), ALPHA),), "Prod.fst {0}", "first({0})", Level.ATOM),
    Notion("second", ((Pair(ALPHA, BETA), BETA),), "Prod.snd {0}", "second({0})", Level.ATOM),
)
