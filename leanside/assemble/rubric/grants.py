"""Theorems that a course grants without proof. They are hypotheses, never axioms."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from leanside.assemble.findings import Finding
from leanside.proof.terms import Term
from leanside.proof.tree import Proof


def with_grants(
    proof: Proof, findings: Sequence[Finding], granted: Mapping[str, Term]
) -> tuple[Proof, tuple[str, ...]]:
    """The proof with the granted theorems that its steps use as hypotheses, and their names."""
    assumed = {term for finding in findings for fact in finding.facts for term in fact.assumptions}
    used = {name: term for name, term in granted.items() if term in assumed}
    hypotheses = tuple(dict.fromkeys([*proof.theorem.hypotheses, *used.values()]))
    return replace(proof, theorem=replace(proof.theorem, hypotheses=hypotheses)), tuple(used)
