"""Whether a student's lines carry a claim that the prover could have reached without them.

To the prover, n² + n = 2(2k² + k) says nothing new. So the formulas of the claim are hidden behind
fresh letters, about which only the student's lines tell: t = 2(2k² + k) gives that t is even.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

from leanside.assemble.facts import Assumed, Fact, assumed
from leanside.assemble.places import Offer, citing
from leanside.assemble.reasoner import Reasoner
from leanside.notation.forms import DEFINITIONS, form
from leanside.notation.shapes import binder, is_app, is_atom, is_bound, mentions, peeled
from leanside.proof.goals import Effort
from leanside.proof.terms import (
    PROP,
    App,
    Lambda,
    Num,
    Term,
    Var,
    canonical,
    conjuncts,
    instantiate,
    prop,
    subterms,
)
from leanside.proof.tree import Have, Role

_ARITHMETIC = ("add", "sub", "neg", "mul", "div", "cast", "pow", "zpow", "abs", "sqrt")
_SET_ALGEBRA = ("union", "intersection", "difference", "complement")
_NEVER_NEGATIVE = ("norm1", "norm2", "norm_inf", "frobenius", "abs", "sqrt")
_HIDDEN_SERIAL = 1000


def carrying_lines(claim: Term, offers: Sequence[Offer], reasoner: Reasoner) -> list[Fact]:
    steps = [step for step, _ in offers if is_sound_step(step) and step.claim != claim]
    bounds = [bound for bound, _ in offers if all(map(is_bound, conjuncts(bound.claim)))]
    return carrying(claim, steps, bounds, reasoner)


def by_equivalences(claim: Term, offers: Sequence[Offer], reasoner: Reasoner) -> list[Fact]:
    """The lines "… if and only if …" that lead to the claim from what is supposed."""
    steps = [step for step, _ in offers if is_sound_step(step) and is_app(step.claim, "iff")]
    supposed = [fact for fact, _ in offers if isinstance(fact.derivation, Assumed)]
    return carrying(claim, steps, supposed, reasoner) if steps else []


def is_sound_step(fact: Fact) -> bool:
    return isinstance(fact.line, Have) and fact.line.role is not Role.REPEAT and not fact.rests_on


def speak_of(claim: Term, lines: Iterable[Term]) -> bool:
    """Whether each formula in an equation or inequality turns up in the lines, however spelled."""
    parts = (part for line in lines for part in subterms(line) if part.type is not PROP)
    written = {each for part in parts for each in form(part, DEFINITIONS).within()}
    core = peeled(claim)[2]
    wanted = [*_formulas(core, set())] if is_app(core, "eq", "le", "lt", "ge", "gt") else []
    return all(form(formula, DEFINITIONS) in written for formula in wanted)


def carrying(
    claim: Term, steps: Sequence[Fact], bounds: Sequence[Fact], reasoner: Reasoner
) -> list[Fact]:
    """The steps from which the claim follows with its formulas hidden; none if it does not."""
    general = []
    while function := binder(claim, "forall"):
        general.append(function.var)
        claim = function.body
    said = {step: _instance(step.claim, general) for step in steps}
    written = {canonical(term) for each in said.values() for term in subterms(each)}
    opaque, shared = list(_formulas(claim, set())), list(_formulas(claim, written))
    attempts = {(*opaque,): Effort.ROUTINE} if written & {*opaque} else {}
    if spoken_of := tuple(formula for formula in opaque if formula in written):
        attempts.setdefault(spoken_of, Effort.ROUTINE)
    if written & {*shared}:
        attempts.setdefault((*shared,), Effort.IMMEDIATE)
    if compound := {formula for formula in opaque if is_app(formula, *_SET_ALGEBRA)}:
        # A ∪ B ⊆ C follows from lines about A and about B, whatever else was said of A ∪ B.
        attempts.setdefault((*_formulas(claim, written - compound),), Effort.IMMEDIATE)
    for formulas, effort in attempts.items():
        letters = {f: Var("t", f.type, _HIDDEN_SERIAL + i) for i, f in enumerate(formulas)}
        signs = [_sign(var) for f, var in letters.items() if is_app(f, *_NEVER_NEGATIVE)]
        hidden = {replace(step, claim=_hide(said[step], letters)): step for step in steps}
        # A law that says nothing of the hidden formulas may draw the search away, so it waits.
        near = {
            fact: step
            for fact, step in hidden.items()
            if mentions(fact.claim, letters.values()) or not is_app(fact.claim, "forall")
        }
        for lines in (near, hidden) if near and near != hidden else (near,):
            fact = reasoner.prove(_hide(claim, letters), citing([*bounds, *signs, *lines]), effort)
            if used := [hidden[each] for each in (fact.premises if fact else ()) if each in hidden]:
                return used
    return []


def _instance(statement: Term, letters: Sequence[Var]) -> Term:
    """What "for all x" says of the x among `letters`."""
    function = binder(statement, "forall")
    for var in letters if function else ():
        if function and (var.name, var.type) == (function.var.name, function.var.type):
            return _instance(instantiate(function, var), letters)
    return statement


def _formulas(term: Term, shared: set[Term]) -> Iterator[Term]:
    """The outermost parts that are not plain algebra, or are among `shared`."""
    if is_atom(term) or not isinstance(term, App):
        return
    algebra = (*_ARITHMETIC, *_SET_ALGEBRA) if shared else _ARITHMETIC
    if term.type is PROP or (is_app(term, *algebra) and canonical(term) not in shared):
        for part in term.args:
            yield from _formulas(part, shared)
    else:
        yield canonical(term)


def _hide(term: Term, letters: Mapping[Term, Var]) -> Term:
    if letter := letters.get(canonical(term)):
        return letter
    match term:
        case App(op, args, type_):
            return App(op, tuple(_hide(arg, letters) for arg in args), type_)
        case Lambda(var, body):
            return Lambda(var, _hide(body, letters))
    return term


def _sign(letter: Var) -> Fact:
    return assumed(prop("le", Num(Fraction(0), letter.type), letter))
