"""Where a false step goes back to an earlier choice: of a letter, or of a value."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from leanside.assemble.fallacies.argument import Accusation, Argument
from leanside.assemble.findings import Fault, Finding, Flaw
from leanside.assemble.places import Offer
from leanside.notation.shapes import binder, is_app, mentions, opened
from leanside.proof.goals import Effort
from leanside.proof.report import Status
from leanside.proof.terms import Term, Var, conjuncts, free_variables, substitute, subterms
from leanside.proof.tree import Define, Fix, Line, Obtain


def reused_letters(argument: Argument) -> Iterator[Accusation]:
    """A witness's letter taken again, where a later false step treats the two as one."""
    wrong = _first_false(argument)
    for line in argument.proof.root.lines():
        if not (isinstance(line, Obtain) and line.reuses and wrong and wrong.claim):
            continue
        letters = {var.name: var for var in line.variables}
        merged = {old: letters[old.name] for old in line.reuses}
        offers = [(replace(f, claim=substitute(f.claim, merged)), r) for f, r in wrong.context]
        if argument.reasoner.prove(wrong.claim, offers, Effort.ROUTINE):
            yield line, Fault(Flaw.LETTER_REUSED, detail=line.reuses[0].name)


def bad_choices(argument: Argument) -> Iterator[Accusation]:
    """A value that fails to do what the goal asks of it, as δ = 3ε where ε/3 is needed.

    It is accused when the first false step is about the choice alone, like 3δ = ε. A false step
    that involves a letter fixed later is a slip of its own.
    """
    wrong = _first_false(argument)
    for line in argument.proof.root.lines():
        if not (isinstance(line, Define | Obtain) and line.serves and wrong and wrong.claim):
            continue
        after = argument.lines_after(line)
        later = [var for each in after if isinstance(each, Fix) for var in each.variables]
        chosen = line.variables if isinstance(line, Obtain) else (line.variable,)
        if not _is_meant_as_witness(line, chosen, argument.proof.theorem.conclusion):
            continue
        own = set(free_variables(wrong.claim))
        if wrong.line not in after or own.isdisjoint(chosen) or not own.isdisjoint(later):
            continue
        if example := argument.reasoner.refute(line.serves, _without(later, wrong)):
            yield line, Fault(Flaw.BAD_CHOICE, line.serves, example)


def _is_meant_as_witness(line: Line, chosen: Sequence[Var], goal: Term) -> bool:
    """It has the letter that the definition uses, and is not fixed by an equation like n = 2k."""
    functions = (binder(part, "exists") for part in subterms(opened(goal)))
    letters = {function.var.name for function in functions if function}
    solved = isinstance(line, Obtain) and any(is_app(part, "eq") for part in conjuncts(line.term))
    return not solved and any(var.name in letters for var in chosen)


def _first_false(argument: Argument) -> Finding | None:
    return next((each for each in argument.findings if each.status is Status.REFUTED), None)


def _without(letters: list[Var], finding: Finding) -> list[Offer]:
    sound = (offer for offer in finding.context if not offer[0].rests_on)
    return [offer for offer in sound if not mentions(offer[0].claim, letters)]
