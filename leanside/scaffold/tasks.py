"""Problems that leave the theorem to the student: the text of the proof settles which it is.

prove or disprove: n² > n    "This is false. Take n = 0 …"   ->  there is n with not n² > n
find 1 + 2 + … + n           "Claim: it is n(n + 1)/2 …"     ->  1 + 2 + … + n = n(n + 1)/2
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from leanside.notation.shapes import about, arguments, mentions, negation, same
from leanside.proof.expr import Head, Node
from leanside.proof.terms import (
    INT,
    REAL,
    TRUE,
    App,
    Arrow,
    Carrier,
    Matrix,
    Num,
    SetOf,
    Term,
    Type,
    Var,
    carriers,
    conjunction,
    conjuncts,
    exists,
    free_variables,
    prop,
    substitute,
    subterms,
    with_carriers,
)
from leanside.proof.tree import Define, Have, Note, Proof, Theorem
from leanside.proof.units import Move, Topic, Unit
from leanside.scaffold.elaborate import Environment
from leanside.scaffold.statement import Statement, Task, UnreadStatementError

Reader = Callable[[Statement], Proof]

# What an answer may be made of, so that "the sum is itself" is no answer.
_EXPLICIT = frozenset(
    {"add", "sub", "neg", "mul", "div", "cast", "pow", "zpow", "sqrt", "abs", "factorial", "choose"}
)
_CLAIM = Node(Head.REFERENCE, word="claim")
_DENIAL = Node(Head.NOT, (_CLAIM,))


def settled(statement: Statement, units: Sequence[Unit], read: Reader) -> Statement:
    """The statement that these units set out to prove. `read` reads them against a trial one."""
    match statement.task:
        case Task.DECIDE if not any(map(_denies, units)):
            return statement
        case Task.DECIDE | Task.DISPROVE:
            return _denial(statement, read)
        case Task.EVALUATE:
            return _concluding(statement, _value(statement, read(statement)))
        case Task.SOLVE:
            trial = _concluding(statement, TRUE)
            return _concluding(statement, _solutions(statement, read(trial)))
        case Task.PROVE:
            return statement


def against_denial(units: Sequence[Unit]) -> tuple[Unit, ...]:
    """In a disproof, "the claim is false" announces the goal, and later concludes it."""
    first = next((i for i, unit in enumerate(units) if not _denies(unit) and unit.consequent), 0)
    return tuple(
        unit
        if not _denies(unit)
        else replace(unit, move=Move.ASSERT if i > first else Move.GOAL, consequent=_CLAIM)
        for i, unit in enumerate(units)
    )


def _denies(unit: Unit) -> bool:
    asserted = unit.move in (Move.ASSERT, Move.GOAL) and unit.consequent == _DENIAL
    return asserted or unit.topic is Topic.COUNTEREXAMPLE


def _concluding(statement: Statement, conclusion: Term) -> Statement:
    theorem = replace(statement.theorem, conclusion=conclusion)
    return replace(statement, theorem=theorem, env=statement.env.focused(claim=conclusion))


def _denial(statement: Statement, read: Reader) -> Statement:
    """An instance of the theorem fails, at the sizes and kinds of the student's example."""
    theorem = statement.theorem
    failure = conjunction([*theorem.hypotheses, negation(theorem.conclusion)])
    blank = Statement(Theorem((), (), TRUE), Environment(), frozenset(), task=Task.DISPROVE)
    examples = {
        line.variable.name: line.variable.type
        for line in reversed([*read(blank).root.lines()])
        if isinstance(line, Define)
    }
    sizes: dict[Var, Term] = {}
    kinds: dict[Carrier, Type] = dict.fromkeys(carriers(failure), INT)
    for var in theorem.variables:
        if var.name in examples:
            _fit(var.type, examples[var.name], sizes, kinds)
    failure = with_carriers(substitute(failure, sizes), kinds)
    conclusion = exists(free_variables(failure), failure)
    env = Environment()
    for var in free_variables(failure):
        env = env.reserve(var)
    return _concluding(replace(blank, env=env, uncitable=statement.uncitable), conclusion)


def _fit(general: Type, example: Type, sizes: dict[Var, Term], kinds: dict[Carrier, Type]) -> None:
    match general, example:
        case Carrier() as carrier, _ if example in (INT, REAL):
            kinds[carrier] = example
        case SetOf(element), SetOf(instance):
            _fit(element, instance, sizes, kinds)
        case Arrow(domain, codomain), Arrow(source, target):
            _fit(domain, source, sizes, kinds)
            _fit(codomain, target, sizes, kinds)
        case Matrix(rows, columns), Matrix(height, width):
            for size, value in ((rows, height), (columns, width)):
                if isinstance(size, Var) and isinstance(value, Num):
                    sizes.setdefault(size, value)


def _value(statement: Statement, trial: Proof) -> Term:
    sought = statement.theorem.conclusion
    subject = arguments(sought, "eq")[0]
    for claim in _claims(trial):
        sides = arguments(claim, "eq")
        for side, other in zip(sides, reversed(sides), strict=True):
            if same(_uncast(side), _uncast(subject)) and _is_explicit(other, subject):
                return claim
    raise UnreadStatementError("State the answer as an equation, as in “Claim: the sum = …”.")


def _solutions(statement: Statement, trial: Proof) -> Term:
    condition, unknowns = statement.theorem.conclusion, statement.unknowns
    for claim in _claims(trial):
        for answer in arguments(claim, "iff") or (claim,):
            if _describes(answer, unknowns) and not same(answer, condition):
                return prop("iff", condition, answer)
    raise UnreadStatementError("State the answer, as in “Claim: x = 1 or x = 2”.")


def _claims(trial: Proof) -> Iterator[Term]:
    """What the text announces, then what it arrives at, last first, in the problem's letters."""
    letters = set(trial.theorem.variables)
    lines = list(trial.root.lines())
    announced = [
        line for line in lines if line.unit is not None and trial.units[line.unit].move is Move.GOAL
    ]
    for line in [*announced, *reversed(lines)]:
        if isinstance(line, Have | Note) and line.term:
            claims = conjuncts(about(line.term, letters))
            yield from (c for c in claims if set(free_variables(c)) <= letters)


def _uncast(term: Term) -> Term:
    match term:
        case App("cast", (inner,)):
            return inner
    return term


def _is_explicit(answer: Term, subject: Term) -> bool:
    simpler = _size(answer) < _size(subject) or not _is_elementary(subject)
    return _is_elementary(answer) and simpler


def _is_elementary(term: Term) -> bool:
    return all(part.op in _EXPLICIT for part in subterms(term) if isinstance(part, App))


def _size(term: Term) -> int:
    return sum(1 for _ in subterms(term))


def _describes(answer: Term, unknowns: Sequence[Var]) -> bool:
    """Whether it gives the unknowns' values or bounds outright, as "x = 1 or x > 2" does."""
    if options := arguments(answer, "or", "and"):
        return all(_describes(option, unknowns) for option in options)
    sides = [_uncast(side) for side in arguments(answer, "eq", "ne", "lt", "le", "gt", "ge")]
    return any(
        side in unknowns and _is_elementary(other) and not mentions(other, unknowns)
        for side, other in zip(sides, reversed(sides), strict=True)
    )
