"""When a line may not mean what it was read as, so that no example can show it wrong."""

from collections.abc import Collection, Sequence
from fractions import Fraction

from leanside.notation.shapes import arguments, peeled
from leanside.proof.expr import Head, Name, Node, walk
from leanside.proof.terms import (
    INT,
    REAL,
    Arrow,
    Num,
    Term,
    Var,
    conjuncts,
    for_all,
    free_variables,
    implies,
    prop,
    subterms,
)
from leanside.proof.tree import Line, Obstacle, Obtain, Unread
from leanside.proof.units import Cue, Move, Unit


def is_guess(line: Line, units: Sequence[Unit]) -> bool:
    """Whether its reading is a guess. "Let u be …, Qu = λu" may define u."""
    if line.unit is None or line.guessed:
        return line.unit is not None
    unit, before = units[line.unit], units[max(line.unit - 1, 0)]
    if isinstance(line, Obtain) and _chooses_its_own_set(line):
        return True
    if Cue.GUESSED in unit.cues:  # but in "this is a = b", the link a = b is written out
        return Cue.CONTINUES_CHAIN not in unit.cues or bool(line.references)
    opens = before.move is Move.LET and before.names and before.sentence == unit.sentence
    plain = unit.move is Move.ASSERT and not (unit.cues or unit.evidence or before.cues)
    return (bool(opens) and plain) or _points_at_an_aside(unit, before)


def _chooses_its_own_set(line: Obtain) -> bool:
    """In "take c ∈ C" the student means a C that is known, though the reader knows none."""
    sets = (each for part in conjuncts(line.term) for each in arguments(part, "member")[1:])
    return any(each in line.variables for each in sets)


def _points_at_an_aside(unit: Unit, before: Unit) -> bool:
    """In "…. We know a = b, so this equals c", "this" may well reach past a = b."""
    aside = before is not unit and before.cues & {Cue.KNOWN, Cue.REASON}
    if not (aside and unit.consequent) or Cue.CONTINUES_CHAIN in unit.cues:
        return False
    equations = (p for p in walk(unit.consequent) if isinstance(p, Node) and p.word == "=")
    starts = [equation.args[0].span.start for equation in equations]
    written = [start for start in starts if unit.span.start <= start < unit.span.end]
    return not written and any(before.span.start <= start < before.span.end for start in starts)


def casts_doubt(line: Unread, unit: Unit | None, letters: Collection[Var]) -> bool:
    """Whether an unread line may have changed what later ones mean.

    A mere claim about the `letters` in scope has not: it follows from what is known, or is false.
    """
    if unit is None or line.obstacle is Obstacle.WORDING:
        return unit is None or Cue.REASON not in unit.cues
    if unit.move is not Move.ASSERT or unit.names or unit.consequent is None:
        return True
    parts, known = list(walk(unit.consequent)), {var.name for var in letters}
    chooses = any(isinstance(part, Node) and part.head is Head.EXISTS for part in parts)
    return chooses or any(isinstance(part, Name) and part.text not in known for part in parts)


def beyond_guessing(line: Line, claim: Term, unit: Unit) -> Term | None:
    """Something that a guessed line claims on every reading of it."""
    if Cue.GUESSED in unit.cues:
        return None
    return _fixed_size(line) if isinstance(line, Obtain) else _quoted_identity(claim, unit)


def _fixed_size(line: Obtain) -> Term | None:
    """To write A = [a, b; c, d] is to say that n = 2, whatever its entries are."""
    for part in conjuncts(line.term):
        match arguments(part, "eq"):
            case (Var() as size, Num()) if size.type is INT and size not in line.variables:
                return part
    return None


def _quoted_identity(claim: Term, unit: Unit) -> Term | None:
    """An identity that is quoted in undeclared letters, for positive integers only.

    Whichever numbers its letters were meant to be, an example that breaks this breaks it.
    """
    letters, premises, core = peeled(claim)
    sides = [set(free_variables(side)) for side in arguments(core, "eq")]
    quoted = unit.cues & {Cue.KNOWN, Cue.REASON} or unit.evidence
    if free_variables(claim) or not (quoted and sides and sides[0] and sides[0] == sides[1]):
        return None
    if any(isinstance(part.type, Arrow) for part in subterms(core)):
        return None  # an undeclared function, or the range of a sum, is a guess of another kind
    numbers = [var for var in letters if var.type in (INT, REAL)]
    whole = [prop("is_integer", var) for var in numbers if var.type is REAL]
    positive = [prop("gt", var, Num(Fraction(0), var.type)) for var in numbers]
    return for_all(letters, implies([*positive, *whole, *premises], core))
