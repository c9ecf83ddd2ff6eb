"""The ground terms that a search has met, by operation, with each statement's polarity."""

from collections import defaultdict
from collections.abc import Iterator

from leanside.proof.terms import PROP, App, Lambda, Num, Term, Type, Var, free_variables, prop
from leanside.prove.polynomials import RING_OPS, key, poly, type_key
from leanside.prove.shorthand import is_number

_COMPOUND = frozenset({"true", "false", "not", "and", "or", "implies", "iff", "gt", "ge", "ne"})


def literals(statement: Term, positive: bool = True) -> Iterator[tuple[Term, bool]]:
    """The atomic statements, with whether they occur positively. `>`, `≥` and `≠` are rewritten."""
    if isinstance(statement, App) and statement.op not in _COMPOUND:
        return iter(((statement, positive),))
    return _taken_apart(statement, positive)


def _taken_apart(statement: Term, positive: bool) -> Iterator[tuple[Term, bool]]:
    match statement:
        case App("true" | "false"):
            return
        case App("not", (inner,)):
            yield from literals(inner, not positive)
        case App("and" | "or" | "implies" as op, (left, right)):
            yield from literals(left, positive != (op == "implies"))
            yield from literals(right, positive)
        case App("iff", sides):
            for atom, _ in (literal for side in sides for literal in literals(side)):
                yield from ((atom, True), (atom, False))
        case App("gt" | "ge" as op, (left, right)):
            yield prop(f"l{op[1]}", right, left), positive
        case App("ne", sides):
            yield prop("eq", *sides), not positive
        case _:
            yield statement, positive


class Index:
    """Terms are kept in the order in which they came, once for each key."""

    def __init__(self) -> None:
        self.arrivals: list[tuple[App, bool | None]] = []  # None: first met, in either polarity
        self.by_op: dict[tuple[str, bool | None], list[App]] = defaultdict(list)
        self.by_type: dict[str, dict[str, Term]] = defaultdict(dict)
        self.generations: dict[str, int] = {}
        self._seen: set[tuple[Term | str, bool | None]] = set()

    def add(self, statement: Term, generation: int, ignoring: frozenset[str] = frozenset()) -> None:
        """Take in a statement that is asserted, apart from the atoms with keys in `ignoring`."""
        for atom, positive in literals(statement):
            if key(atom) not in ignoring:
                self._add_term(atom, generation)
                if isinstance(atom, App):
                    self._arrive(atom, positive)

    def offer(self, term: Term, generation: int) -> None:
        self.by_type[type_key(term.type)].setdefault(key(term), term)
        self.generations.setdefault(key(term), generation)

    def terms(self, type_: Type) -> list[Term]:
        return list(self.by_type[type_key(type_)].values())

    def age(self, statement: Term) -> int:
        """The latest generation among the parts of a statement that have been met."""
        return max((self._age(atom) for atom, _ in literals(statement)), default=0)

    def _age(self, term: Term) -> int:
        if isinstance(term, Num):
            return 0
        if (known := self.generations.get(key(term))) is not None:
            return known
        return max(map(self._age, term.args), default=0) if isinstance(term, App) else 0

    def _add_term(self, term: Term, generation: int) -> None:
        if isinstance(term, Var):
            self.offer(term, generation)
        if not isinstance(term, App) or not self._arrive(term, None):
            return
        self.generations.setdefault(key(term), generation)
        arithmetic = is_number(term) and term.op in RING_OPS
        for arg in term.args:
            if arg.type is PROP:
                self.add(prop("iff", arg, arg), generation)
                continue
            self._add_term(arg, generation)
            if isinstance(arg, Lambda) and term.op in ("forall", "exists"):
                for var in free_variables(arg):
                    self.offer(var, generation)
            elif not arithmetic and not isinstance(arg, Lambda):
                self.offer(arg, generation)
        if arithmetic and term.op in ("div", "cast"):
            for atom in poly(term).atoms:
                self._add_term(atom.term, generation)

    def _arrive(self, term: App, polarity: bool | None) -> bool:
        # A product is kept as it was written, for its factors.
        identity = (term if is_number(term) and term.op in RING_OPS else key(term), polarity)
        if identity in self._seen:
            return False
        self._seen.add(identity)
        self.arrivals.append((term, polarity))
        self.by_op[term.op, polarity].append(term)
        return True
