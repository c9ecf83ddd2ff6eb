"""Full solutions and hints."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from leanside.errors import InputError
from leanside.lean import Pool
from leanside.logic import confirm
from leanside.logic.equivalence.laws import Law, Move
from leanside.logic.equivalence.normal_form import by_normal_forms
from leanside.logic.equivalence.search import Search, backwards
from leanside.logic.equivalence.truth import difference, require_small
from leanside.logic.formula import Formula
from leanside.logic.reader import FormulaError, read_proposition
from leanside.logic.value import Value


class Step(Value):
    rule: Law
    statement: str


class Hint(Value):
    """Show `law` at the first request, and `line` at the second."""

    law: Law
    line: str
    plan: tuple[Step, ...]
    """The whole way to the target, starting with this step."""


def solve(premise: str, target: str) -> tuple[Step, ...] | None:
    """The steps from `premise` to `target`, or None if they are not equivalent."""
    start, goal = read_proposition(premise), read_proposition(target)
    require_small(start, goal)
    if difference(start, goal) is not None:
        return None
    return tuple(Step(rule=law, statement=str(line)) for law, line in _prove(start, goal))


def confirm_solution(premise: str, steps: Sequence[Step], pool: Pool | None) -> bool:
    """Whether Lean proves each line equivalent to the one before."""
    lines = map(read_proposition, [premise, *(step.statement for step in steps)])
    try:
        return pool is not None and all(
            confirm.same_truth_table(pool, *pair) for pair in pairwise(lines)
        )
    except FormulaError:
        # A normal form can be longer than a typed formula may be.
        return False


def hint(line: str, target: str, plan: Sequence[Step] = ()) -> Hint | None:
    """The next step from `line`, or None if it is the target.

    Pass the `plan` of the previous hint. A student who follows it then stays on one proof, where
    fresh searches might lead in a circle.
    """
    here = str(read_proposition(line))
    lines = [step.statement for step in plan]
    on_plan = here in lines and lines[-1] == str(read_proposition(target))
    rest = tuple(plan[lines.index(here) + 1 :]) if on_plan else solve(line, target)
    if rest is None:
        raise InputError("This line is not equivalent to the target, so no step leads there.")
    return Hint(law=rest[0].rule, line=rest[0].statement, plan=rest) if rest else None


@lru_cache(maxsize=512)
def _prove(start: Formula, goal: Formula) -> tuple[Move, ...]:
    if start == goal:
        return ()
    search = Search(start, goal)
    moves = search.run()
    if moves is None:
        near, far = search.forward.smallest(), search.backward.smallest()
        if (near.formula, far.formula) != (start, goal):
            middle = list(_prove(near.formula, far.formula))
        else:
            middle = _part_by_part(start, goal) or by_normal_forms(start, goal)
        moves = [*near.path(), *middle, *backwards(goal, far.path())]
    return _without_loops(start, moves)


def _part_by_part(start: Formula, goal: Formula) -> list[Move]:
    if start.op != goal.op or len(start.parts) != len(goal.parts):
        return []
    pairs = list(zip(start.parts, goal.parts, strict=True))
    if any(difference(*pair) is not None for pair in pairs):
        return []
    moves = []
    for index, pair in enumerate(pairs):
        for law, result in _prove(*pair):
            start = start.with_part(index, result)
            moves.append(Move(law, start))
    return moves


def _without_loops(start: Formula, moves: list[Move]) -> tuple[Move, ...]:
    last_seen = {move.result: index for index, move in enumerate(moves)}
    kept = []
    index = last_seen.get(start, -1) + 1
    while index < len(moves):
        kept.append(moves[index])
        index = last_seen[moves[index].result] + 1
    return tuple(kept)
