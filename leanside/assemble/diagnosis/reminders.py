"""What a refuted step's place in the proof shows: the choice or the definition that it rests on.

Each of these is true whatever the slip was, so Lean is not asked.
"""

from collections.abc import Iterator

from leanside.assemble.diagnosis.slips import Diagnosis, Slip
from leanside.assemble.findings import Finding
from leanside.notation.shapes import arguments, is_app, mentions
from leanside.proof.goals import Relevance
from leanside.proof.terms import App, Term, Var, conjunction, conjuncts, free_variables, subterms
from leanside.proof.tree import Assume, Define, Obtain, Proof
from leanside.proof.units import Cue, Move

_QUANTITIES = ("norm1", "norm2", "norm_inf", "frobenius", "trace", "factorial")
_PROPERTIES = (
    *("divides", "congruent", "odd", "prime", "rational", "injective", "surjective", "subset"),
    *("symmetric", "orthogonal", "psd", "positive_definite", "eigenpair", "eigenvalue"),
)
_THEOREMS = ("cauchy_schwarz", "triangle_inequality", "am_gm", "euclid_lemma", "trace_property")
NONZERO = "nonzero"
RECALLED = (*_QUANTITIES, *_PROPERTIES, *_THEOREMS, NONZERO)


def reminders(proof: Proof, finding: Finding, *, explained: bool) -> Iterator[Diagnosis]:
    """`explained` is whether a slip has been named already."""
    claim, line = finding.claim, finding.line
    if claim is None or line.unit is None:
        return
    if not explained and isinstance(line, Obtain) and (shaped := _given_a_form(line)):
        yield Diagnosis(Slip.SPECIAL_FORM, shaped)
    elif choices := _choices(proof, finding, claim):
        yield Diagnosis(Slip.UNFIT_CHOICE, choices[-1:])
    cited = [each.name for each in proof.units[line.unit].evidence if each.name in _THEOREMS]
    names = [*cited, *_spelled_out(claim)]
    if isinstance(line, Obtain) or not explained:
        names += _drawn_from(finding, line.term if isinstance(line, Obtain) else claim)
    yield from (Diagnosis(Slip.DEFINITION, name=name) for name in names[:1])


def misquoted(claim: Term) -> list[Diagnosis]:
    """For a claim that is not even defined, the definition that it sets out to give."""
    return [Diagnosis(Slip.DEFINITION, name=name) for name in _spelled_out(claim)][:1]


def _given_a_form(line: Obtain) -> tuple[Term, ...]:
    """The letters, already in use, that the step writes in terms of new ones."""
    equations = (arguments(part, "eq") for part in conjuncts(line.term))
    written = (sides for sides in equations if sides and mentions(sides[1], line.variables))
    return tuple(
        left for left, _ in written if isinstance(left, Var) and left not in line.variables
    )


def _choices(proof: Proof, finding: Finding, claim: Term) -> tuple[Term, ...]:
    """What the student asked of the claim's letters, where they had a free hand."""
    found = []
    for fact, _ in finding.context:
        match fact.line:
            case Define(var, serves=asked) if mentions(claim, [var]):
                found += [fact.claim] if asked or _is_picked(proof, fact.line) else []
            case Obtain(letters, term) if _is_picked(proof, fact.line) and mentions(claim, letters):
                found.append(term)
            case Assume(App("eq", (Var() as var, _))) if _is_picked(proof, fact.line):
                found += [fact.claim] if mentions(claim, [var]) else []
    return tuple(found)


def _is_picked(proof: Proof, line: Obtain | Assume | Define) -> bool:
    """Whether it says "pick N > 1/ε" or "take x = 0", and does not spell out a definition."""
    if isinstance(line, Define):
        chosen = line.unit is not None and Cue.CHOSEN in proof.units[line.unit].cues
        return chosen and (not subjects(line.value) or is_app(line.value, "apply", "of_entries"))
    spelled = isinstance(line, Obtain) and not is_app(line.term, "lt", "le", "gt", "ge")
    return line.unit is not None and proof.units[line.unit].move is Move.LET and not spelled


def _spelled_out(claim: Term) -> Iterator[str]:
    """The quantity that an equation sets out to define, as in ‖x‖∞ = max xᵢ."""
    sides = arguments(claim, "eq")
    for side, other in (sides, sides[::-1]) if sides else ():
        (quantity, *_) = arguments(side, "pow", "cast") or (side,)
        if isinstance(quantity, App) and quantity.op in _QUANTITIES:
            own = quantity.op == "factorial" or isinstance(quantity.args[0], Var)
            by_others = any(is_app(part, *_QUANTITIES[:-1]) for part in subterms(other))
            if own and not by_others and mentions(other, subjects(quantity)):
                yield quantity.op


def _drawn_from(finding: Finding, claim: Term) -> Iterator[str]:
    """The defined properties that the claim states, or else those of the lines that it cites."""
    cited = [fact.claim for fact, relevance in finding.context if relevance is Relevance.CITED]
    for statement in [*subterms(claim), *conjuncts(conjunction(reversed(cited)))]:
        if isinstance(statement, App) and mentions(claim, subjects(statement)):
            if statement.op in _PROPERTIES:
                yield statement.op
            elif statement.op == "ne" and is_app(statement.args[1], "zero_matrix"):
                yield NONZERO


def subjects(statement: Term) -> list[Var]:
    """Its letters, other than the sizes of its matrices."""
    letters = free_variables(statement)
    sizes = {size for var in letters for size in free_variables(var)[:-1]}
    return [var for var in letters if var not in sizes]
