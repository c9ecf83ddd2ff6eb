"""How to approach a goal, going by its shape alone. A rubric's own advice comes first."""

from collections.abc import Sequence

from leanside.informalize.catalogue import Phrase, listed
from leanside.notation.notions import unfold
from leanside.notation.shapes import arguments, binder, halves, is_app, lower_bound, mentions
from leanside.notation.to_text import text
from leanside.proof.terms import INT, Term, Var, free_variables
from leanside.proof.tree import Theorem


def ways_in(theorem: Theorem, strategies: Sequence[str]) -> str:
    """A choice of strategies, for a student who has not begun."""
    ways = [*filter(None, strategies)] or [phrase() for phrase in _usual_ways(theorem)]
    wording = Phrase.STRATEGIES if len(ways) > 1 else Phrase.ONE_STRATEGY
    return wording(strategies=listed(ways, "or", ";"))


def _usual_ways(theorem: Theorem) -> list[Phrase]:
    goal = theorem.conclusion
    ways = [Phrase.BY_HALVES if halves(goal) else Phrase.BY_DEFINITIONS]
    if any(_counts_up(theorem, var) for var in free_variables(goal)):
        ways.append(Phrase.BY_INDUCTION)
    if theorem.antecedents:
        ways.append(Phrase.BY_CONTRAPOSITIVE)
    return [*ways, Phrase.BY_CONTRADICTION]


def _counts_up(theorem: Theorem, var: Var) -> bool:
    """Whether the letter runs upwards from a first value, and is not the size of a matrix."""
    is_size = any(other != var and mentions(other, [var]) for other in theorem.variables)
    return var.type is INT and not is_size and lower_bound(var, theorem.hypotheses) is not None


def hints_for(goal: Term) -> tuple[str, ...]:
    """The idea, and then the statement to aim for, if the goal's shape suggests one."""
    if pieces := halves(goal):
        return Phrase.IDEA_HALVES(), Phrase.AIM_FOR(goal=text(pieces[0]))
    if implication := arguments(goal, "implies"):
        return Phrase.IDEA_SUPPOSE(), Phrase.AIM_FOR(goal=text(implication[1]))
    if predicate := binder(goal, "forall"):
        return Phrase.IDEA_ARBITRARY(), Phrase.AIM_FOR(goal=text(predicate.body))
    if meaning := unfold(goal):
        return Phrase.IDEA_DEFINITION(), Phrase.AIM_FOR(goal=text(meaning))
    if denied := arguments(goal, "not"):
        return Phrase.IDEA_DENY(), Phrase.SUPPOSE(claim=text(unfold(denied[0]) or denied[0]))
    return (Phrase.IDEA_WITNESS() if is_app(goal, "exists") else Phrase.IDEA_SIDES(),)
