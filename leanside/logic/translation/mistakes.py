"""Naming a mistake: the kind of single edit that separates an answer from the gold one."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from functools import partial
from itertools import combinations, islice
from random import Random

from leanside.logic import smt
from leanside.logic.equivalence.laws import Rewrite, anywhere
from leanside.logic.formula import (
    BINARY,
    CHAINS,
    DUAL,
    QUANTIFIERS,
    Formula,
    Symbol,
    chain,
    names,
    opposite,
    symbols,
    term,
    walk,
)
from leanside.logic.situations import Situation, random_situation

_MAX_EDITS = 300
_MAX_PROOFS = 12


class Mistake(StrEnum):
    CONDITIONAL_REVERSED = "conditional-reversed"
    CONDITIONAL_FOR_BICONDITIONAL = "conditional-for-biconditional"
    ARGUMENT_ORDER = "argument-order"
    CONSTANT = "constant"
    CONNECTIVE = "connective"
    SCOPE = "scope"
    QUANTIFIER = "quantifier"
    NEGATION = "negation"
    PREDICATE = "predicate"
    OTHER = "other"


ADVICE = {
    Mistake.CONDITIONAL_REVERSED: "A conditional points the wrong way.",
    Mistake.CONDITIONAL_FOR_BICONDITIONAL: "A conditional says only half of a biconditional.",
    Mistake.ARGUMENT_ORDER: "A predicate has its arguments in the wrong order.",
    Mistake.CONSTANT: "A name or a variable stands for the wrong thing.",
    Mistake.CONNECTIVE: "One connective is not the one that the sentence needs.",
    Mistake.SCOPE: "A quantifier or a connective covers the wrong part of the formula.",
    Mistake.QUANTIFIER: "One quantifier is not the one that the sentence needs.",
    Mistake.NEGATION: "A negation is missing, or there is one too many.",
    Mistake.PREDICATE: "One predicate is not the one that the sentence needs.",
    Mistake.OTHER: "Compare what your answer says with the sentence.",
}


def diagnose(answer: Formula, gold: Formula, differing: Situation) -> Mistake:
    """Try each edit on both formulas. Small situations weed out nearly all before Z3 is asked."""
    vocabulary, random = symbols(answer, gold), Random(0)
    sizes = [size for size in (1, 2, 3) if smt.affordable([answer, gold], size, cases=100)]
    samples = [random_situation(vocabulary, size, random) for size in sizes * 20]
    samples += [differing] if smt.affordable([answer, gold], differing.size, cases=1_000) else []
    truth = {each: [sample.satisfies(each) for sample in samples] for each in (answer, gold)}
    free = set(names(answer, gold))
    likely = (
        (kind, edited, other)
        for kind, edit, in_answer in edits(answer, gold)
        for start, other in [(answer, gold) if in_answer else (gold, answer)]
        for edited in islice(anywhere(edit, start), _MAX_EDITS)
        if free.issuperset(names(edited))
        if all(s.satisfies(edited) == value for s, value in zip(samples, truth[other], strict=True))
    )
    for kind, edited, other in islice(likely, _MAX_PROOFS):
        if edited == other or smt.contradictory([Formula("⊕", (edited, other))], smt.RLIMIT // 10):
            return kind
    return Mistake.OTHER


def edits(answer: Formula, gold: Formula) -> Iterator[tuple[Mistake, Rewrite, bool]]:
    """Each kind's edit, and whether it is made in the answer or in the gold formula."""
    bound = [node.name for node in (*walk(answer), *walk(gold)) if node.op in QUANTIFIERS]
    terms = list(dict.fromkeys([*names(answer, gold), *bound]))
    yield Mistake.CONDITIONAL_FOR_BICONDITIONAL, _one_direction, False
    either_way: dict[Mistake, Rewrite] = {
        Mistake.CONDITIONAL_REVERSED: _reverse_conditional,
        Mistake.ARGUMENT_ORDER: _swap_arguments,
        Mistake.CONSTANT: partial(_replace_term, terms),
        Mistake.CONNECTIVE: _replace_connective,
        Mistake.SCOPE: _move_scope,
        Mistake.QUANTIFIER: _replace_quantifier,
        Mistake.NEGATION: _toggle_negation,
        Mistake.PREDICATE: partial(_replace_predicate, symbols(answer, gold)),
    }
    # An edit that gives the other formula to the letter is the likeliest story, whatever its kind.
    exact = [
        kind
        for kind, edit in either_way.items()
        if answer in islice(anywhere(edit, gold), _MAX_EDITS)
    ]
    for kind in sorted(either_way, key=lambda kind: kind not in exact):
        yield kind, either_way[kind], False
        yield kind, either_way[kind], True


def _one_direction(node: Formula) -> Iterator[Formula]:
    if node.op == "↔":
        yield Formula("→", node.parts)
        yield Formula("→", node.parts[::-1])


def _reverse_conditional(node: Formula) -> Iterator[Formula]:
    if node.op == "→":
        yield node.with_parts(reversed(node.parts))


def _swap_arguments(node: Formula) -> Iterator[Formula]:
    if node.op in ("atom", "term"):
        for (i, first), (j, second) in combinations(enumerate(node.parts), 2):
            yield node.with_part(i, second).with_part(j, first)


def _replace_term(terms: Sequence[str], node: Formula) -> Iterator[Formula]:
    def renamed(part: Formula, old: str, new: str) -> Formula:
        inside = part.with_parts(renamed(each, old, new) for each in part.parts)
        return term(new) if part == term(old) else inside

    # At any node, so that a name which is wrong throughout counts as one mistake.
    for old in names(node):
        yield from (renamed(node, old, new) for new in terms if new != old)


def _replace_connective(node: Formula) -> Iterator[Formula]:
    if node.op not in BINARY:
        return
    if node.op in CHAINS:
        yield Formula(DUAL[node.op], node.parts)
    for cut in range(1, len(node.parts)):
        sides = chain(node.op, node.parts[:cut]), chain(node.op, node.parts[cut:])
        yield from (Formula(op, sides) for op in BINARY if op != node.op)


def _replace_quantifier(node: Formula) -> Iterator[Formula]:
    if node.op in QUANTIFIERS:
        # "Every" goes with → and "some" with ∧, so the two are often wrong together.
        for body in (node.parts[0], *_replace_connective(node.parts[0])):
            if body is node.parts[0] or body.op == ("∧" if node.op == "∀" else "→"):
                yield Formula(DUAL[node.op], (body,), node.name)


def _move_scope(node: Formula) -> Iterator[Formula]:
    """Exchange an operator with the one directly below it."""
    if node.op in ("¬", *QUANTIFIERS):
        inner = node.parts[0]
        if inner.op in ("¬", *QUANTIFIERS, *BINARY):
            for index, part in enumerate(inner.parts):
                yield inner.with_part(index, node.with_part(0, part))
        if inner.op in BINARY:
            yield inner.with_parts(node.with_part(0, part) for part in inner.parts)
    elif node.op in BINARY:
        first, last = node.parts[0], node.parts[-1]
        if first.op in BINARY:
            yield first.with_part(len(first.parts) - 1, node.with_part(0, first.parts[-1]))
        if last.op in BINARY:
            yield last.with_part(0, node.with_part(len(node.parts) - 1, last.parts[0]))


def _toggle_negation(node: Formula) -> Iterator[Formula]:
    if node.op != "term":
        yield opposite(node)


def _replace_predicate(vocabulary: Sequence[Symbol], node: Formula) -> Iterator[Formula]:
    for op, name, places in vocabulary:
        if op == node.op == "atom" and places == len(node.parts) and name != node.name:
            yield Formula(op, node.parts, name)
