"""What a search has met that bears on sums and matrices, and facts about it in normal form."""

from collections.abc import Iterator
from functools import lru_cache

from leanside.proof.goals import Effort
from leanside.proof.terms import INT, REAL, App, Term, Var, conjuncts, free_variables, subterms
from leanside.prove.facts import Fact
from leanside.prove.linalg.normal import normal
from leanside.prove.linalg.rewriting import Rewrite, stated
from leanside.prove.linalg.scope import Scope
from leanside.prove.linalg.shapes import FIRST, columns
from leanside.prove.polynomials import key, poly
from leanside.prove.shorthand import eq, has_op
from leanside.prove.theory import Search

_PARTS_A_UNIT = 16
_INDEXED = ("entry", "apply", "basis", "column", "row")
_ENTRYWISE = ("entry", "norm1", "norm_inf", "diagonal", "ones", "of_entries")


@lru_cache(maxsize=1 << 12)
def normal_form(term: Term, *, by_entries: bool = False) -> Rewrite:
    return normal(term, Scope.around(term, by_entries=by_entries))


@lru_cache(maxsize=1 << 12)
def is_normal(term: Term) -> bool:
    return key(normal_form(term).result) == key(term)


@lru_cache(maxsize=1 << 12)
def price(term: Term) -> int:
    """About what its normal form costs, in the units of the search's budget."""
    parts = list(subterms(term))
    sums = sum(has_op(part, "sum", "diag", "of_columns") for part in parts)
    return 1 + len(parts) * (1 + sums) // _PARTS_A_UNIT


def equation(term: Term, step: Rewrite, work: int = 0) -> Fact:
    return stated(eq(term, step.result), step.proof, work=work)


def mentions_entries(search: Search) -> bool:
    """Whether the goal looks inside its matrices, so that products must be written out."""
    return any(map(speaks_of_entries, (search.claim, *search.hypotheses)))


@lru_cache(maxsize=1 << 10)
def speaks_of_entries(statement: Term) -> bool:
    return any(has_op(part, *_ENTRYWISE) for part in subterms(statement))


@lru_cache(maxsize=1 << 12)
def unknowns(term: Term) -> frozenset[Var]:
    """The vectors, matrices and sequences in a term."""
    return frozenset(var for var in free_variables(term) if var.type not in (INT, REAL))


def in_focus(atom: Term, search: Search) -> bool:
    """Whether a term is worth many facts now. Those far from the claim wait for the last effort."""
    own = unknowns(atom)
    focus = _focus(search.claim, tuple(search.hypotheses))
    return search.effort is Effort.INVENTIVE or not focus or not own or not focus.isdisjoint(own)


@lru_cache(maxsize=1 << 8)
def _focus(claim: Term, hypotheses: tuple[Term, ...]) -> frozenset[Var]:
    """The claim's vectors, matrices and sequences, and those that they are defined by."""
    focus = unknowns(claim)
    for line in (*hypotheses, *hypotheses):
        for part in conjuncts(line):
            if isinstance(part, App) and part.op == "eq" and part.args[0] in focus:
                focus |= unknowns(part)
    return focus


def indices(search: Search, about: Term, generations: int = 4) -> list[Term]:
    """The indices at which the search has met the vectors, matrices and sequences of a term."""
    wanted = unknowns(about)
    found = (
        index
        for atom in search.atoms(*_INDEXED)
        if search.generation(atom) < generations and (wanted & unknowns(atom) or not unknowns(atom))
        for index in _subscripts(atom)
    )
    return list({key(index): index for index in found}.values())


def _subscripts(atom: App) -> Iterator[Term]:
    if atom.op == "entry" and columns(atom.args[0]) == FIRST:
        return iter(atom.args[1:2])
    return (arg for arg in atom.args if arg.type is INT)


def is_present(term: Term, search: Search) -> bool:
    """Whether the search has met all the sums and traces that make up a number."""
    search.spend(price(term) if search.once("priced", term) else 0)
    met = {key(atom) for atom in search.atoms("sum", "trace", "entry")}
    for by_entries in (False, True) if mentions_entries(search) else (False,):
        atoms = poly(normal_form(term, by_entries=by_entries).result).atoms
        if all(atom in met for atom in atoms if has_op(atom.term, "sum", "trace", "entry")):
            return True
    return False
