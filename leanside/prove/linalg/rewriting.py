"""Equations that carry their Lean proofs, and the ways to put them together.

    because("Mat.mul_assoc", a_times_bc).then(inside(a_times_bc, None, normal_form_of_bc))

A proof never spells out its left-hand side. Lean knows it from the statement, and each step
(`lean_project/LeanSide/Matrix/Rewrite.lean`) works out the next term from the last.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace

from leanside.notation.to_lean import identifier
from leanside.proof.goals import Effort
from leanside.proof.terms import App, Term, Var, implies
from leanside.prove.facts import Fact, Part, fact
from leanside.prove.linalg.shapes import is_matrix


@dataclass(frozen=True, slots=True)
class _Binding:
    index: Var


@dataclass(frozen=True, slots=True)
class _Given:
    premise: Term


@dataclass(frozen=True, slots=True)
class Proof:
    """A bracketed Lean term, in pieces that are joined only if it is used."""

    pieces: tuple[Part | _Binding | _Given | Proof, ...]
    premises: tuple[Term, ...] = ()  # what it takes as given, and what `omega` expects to find
    theorems: frozenset[str] = frozenset()

    def flattened(self) -> Iterator[Part | _Binding | _Given]:
        pending: list[Part | _Binding | _Given | Proof] = [self]
        while pending:
            piece = pending.pop()
            if isinstance(piece, Proof):
                pending.extend(reversed(piece.pieces))
            else:
                yield piece


def call(head: Part | Proof, *args: Part | Proof) -> Proof:
    inner = [piece for piece in (head, *args) if isinstance(piece, Proof)]
    return Proof(
        ("(", head, *(piece for arg in args for piece in (" ", arg)), ")"),
        tuple(premise for proof in inner for premise in proof.premises),
        frozenset().union(*(proof.theorems for proof in inner)),
    )


def theorem(name: str, *args: Part | Proof) -> Proof:
    """Like `call`, for real mathematics: it counts as work, and a problem may forbid it."""
    proof = call(name, *args)
    return replace(proof, theorems=proof.theorems | {name})


def omega(premises: Iterable[Term] = ()) -> Proof:
    return Proof(("(by omega)",), tuple(premises))


def given(premise: Term) -> Proof:
    return Proof((_Given(premise),), (premise,))


def for_each(index: Var, proof: Proof) -> Proof:
    """A proof of `∀ index, range → …`."""
    return replace(proof, pieces=("(fun ", _Binding(index), " _ => ", proof, ")"))


RFL = Proof(("rfl",))
ARITHMETIC = Proof(("(by settle [])",))


@dataclass(frozen=True, slots=True)
class Rewrite:
    """What a term is equal to, and why."""

    result: Term
    proof: Proof = RFL

    def then(self, step: Rewrite | Callable[[Term], Rewrite]) -> Rewrite:
        after = step if isinstance(step, Rewrite) else step(self.result)
        if self.proof is RFL or after.proof is RFL:
            return Rewrite(after.result, after.proof if self.proof is RFL else self.proof)
        return Rewrite(after.result, call("Eq.trans", self.proof, after.proof))


def because(lemma: str, result: Term, *args: Part | Proof) -> Rewrite:
    return Rewrite(result, call(lemma, *args))


def backwards(lemma: str, result: Term, *args: Part | Proof) -> Rewrite:
    return Rewrite(result, call("Eq.symm", call(lemma, *args)))


def reshaped(term: Term, wanted: Term) -> Rewrite:
    """To a term with the same key."""
    if term == wanted:
        return Rewrite(term)
    return Rewrite(wanted, call("show _ =", wanted, "from", ARITHMETIC))


def inside(term: Term, *steps: Rewrite | None) -> Rewrite:
    """Rewrite arguments. `None` stands for one that the congruence lemma does not cover."""
    assert isinstance(term, App)
    args = tuple(step.result if step else arg for step, arg in zip(steps, term.args, strict=True))
    proofs = [step.proof for step in steps if step]
    result = App(term.op, args, term.type)
    if all(proof is RFL for proof in proofs):
        return Rewrite(result)
    name = "matadd" if term.op == "add" and is_matrix(term) else term.op
    return because(f"Rewrite.{name}", result, *proofs)


def stated(
    claim: Term, proof: Proof, *named: Term, effort: Effort = Effort.IMMEDIATE, work: int = 0
) -> Fact:
    """The fact that `claim` follows from `named`, called `given0`…, and the proof's premises."""
    premises = [*named, *dict.fromkeys(proof.premises)]
    names = "".join(f"fun given{position} => " for position in range(len(premises)))
    pieces = list(proof.flattened())
    parts = [_spelled(piece, premises) for piece in pieces]
    result = fact(implies(premises, claim), names + "{}" * len(parts), *parts, effort=effort)
    indices = tuple(piece.index for piece in pieces if isinstance(piece, _Binding))
    work = max(work, len(proof.theorems))
    return replace(result, theorems=proof.theorems, work=work, binds=indices)


def _spelled(piece: Part | _Binding | _Given, premises: list[Term]) -> Part:
    if isinstance(piece, _Given):
        return f"given{premises.index(piece.premise)}"
    return identifier(piece.index) if isinstance(piece, _Binding) else piece
