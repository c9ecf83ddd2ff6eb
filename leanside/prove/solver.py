"""Z3 as a decision procedure for ground statements.

It sees propositional logic, congruence and linear arithmetic: a monomial is a variable of its own,
and whatever binds a variable is a constant. That is exactly what `settle` checks in Lean.
"""

import re
from collections.abc import Callable, Collection, Sequence
from fractions import Fraction
from functools import lru_cache

import z3  # type: ignore[import-untyped]

from leanside.proof.terms import INT, PROP, App, Num, Term, Type
from leanside.prove.polynomials import Atom, Coefficient, Monomial, Poly, key, poly, type_key
from leanside.prove.shorthand import is_number

_RLIMIT = 100_000
_RLIMIT_A_UNIT = 1500  # of the budget
_CONNECTIVES = {"not": "not", "and": "and", "or": "or", "implies": "=>", "iff": "="}
_RELATIONS = {"eq": "=", "ne": "distinct", "lt": "<", "le": "<=", "gt": ">", "ge": ">="}
_VALUE = re.compile(r"\((t\d+) (true|false|[-/() \d.]+)\)")


class Model:
    """Values that satisfy the statements of the last check."""

    def __init__(self, truths: dict[str, bool], numbers: dict[Monomial, Coefficient]) -> None:
        self.truths = truths  # by key
        self.numbers = numbers


class Solver:
    """Statements, each behind a switch. If `relaxed`, integers are taken for reals."""

    def __init__(self, spend: Callable[[int], None], *, relaxed: bool = False) -> None:
        self._spend = spend
        self._relaxed = relaxed
        self._context = z3.Context()
        self._pending = [
            f"(set-option :produce-unsat-cores true)(set-option :rlimit {_RLIMIT})",
            "(set-logic ALL)",
        ]
        self._names: dict[str, str] = {}
        self._monomials: dict[Monomial, str] = {}
        self._statements: dict[str, str] = {}
        self._switches: set[int] = set()
        self._used = 0

    def add(self, switch: int, statement: Term, needs: Sequence[int] = ()) -> None:
        """Let `switch` assert the statement, if those of `needs` are on too."""
        formula = self._encode(statement)
        new = sorted({switch, *needs} - self._switches)
        self._switches.update(new)
        self._pending += [f"(declare-const s{each} Bool)" for each in new]
        guard = " ".join(f"s{each}" for each in (switch, *needs))
        self._pending.append(f"(assert (=> (and {guard}) {formula}))")

    def check(self, switches: Sequence[int]) -> bool | None:
        """Whether these statements can hold together. None if Z3 runs out of budget."""
        assumed = " ".join(f"s{each}" for each in switches)
        answer, _, count = self._run(f"(check-sat-assuming ({assumed}))(get-info :rlimit)").split()
        before, self._used = self._used, int(count.rstrip(")"))
        self._spend(1 + (self._used - before) // _RLIMIT_A_UNIT)
        return {"sat": True, "unsat": False}.get(answer)

    def entailed(self, switches: Sequence[int], statements: Sequence[Term]) -> list[Term]:
        """The statements that follow. Each model that breaks one is tried on the others too."""
        # Names are defined outside the scopes that are about to be dropped.
        names = {each: self._define(PROP, self._encode(each)) for each in statements}
        while names:
            self._pending.append(f"(push)(assert (not (and true {' '.join(names.values())})))")
            satisfiable = self.check(switches)
            values = self._values(names.values()) if satisfiable and len(names) > 1 else {}
            self._pending.append("(pop)")
            if satisfiable is False:
                break
            kept = {each: name for each, name in names.items() if values.get(name) == "true"}
            names = kept if len(kept) < len(names) else {}
        return list(names)

    def core(self) -> list[int]:
        """After a check that failed: switches that are enough to make it fail."""
        return sorted(map(int, re.findall(r"\d+", self._run("(get-unsat-core)"))))

    def model(self) -> Model:
        """After a check that succeeded."""
        values = self._values([*self._statements.values(), *self._monomials.values()])
        return Model(
            {each: values.get(name) == "true" for each, name in self._statements.items()},
            {each: _number(values.get(name, "0")) for each, name in self._monomials.items()},
        )

    def _values(self, names: Collection[str]) -> dict[str, str]:
        return dict(_VALUE.findall(self._run(f"(get-value ({' '.join(names)}))"))) if names else {}

    def _run(self, command: str) -> str:
        text, self._pending = "".join([*self._pending, command]), []
        return str(z3.Z3_eval_smtlib2_string(self._context.ref(), text))

    def _encode(self, term: Term) -> str:
        if is_number(term):
            return self._sum(poly(term), term.type)
        if isinstance(term, App):
            if term.op in _CONNECTIVES:
                return f"({_CONNECTIVES[term.op]} {' '.join(map(self._encode, term.args))})"
            if term.op in ("true", "false"):
                return term.op
            if term.op == "ne":
                return f"(not {self._encode(App('eq', term.args, PROP))})"
        identity = key(term)
        if identity not in self._names:
            self._names[identity] = self._define(term.type, self._application(term))
            if term.type is PROP:
                self._statements[identity] = self._names[identity]
        return self._names[identity]

    def _sum(self, form: Poly, type_: Type) -> str:
        parts = [
            f"(* {self._numeral(c, type_)} {self._monomial(monomial)})"
            for monomial, c in sorted(form.terms.items())
            if monomial
        ]
        constant = self._numeral(form.constant, type_)
        return f"(+ {' '.join(parts)} {constant})" if parts else constant

    def _numeral(self, value: Coefficient, type_: Type) -> str:
        size = str(abs(value.numerator))
        if type_ is not INT or self._relaxed:
            size = f"(/ {size}.0 {value.denominator}.0)"
        return f"(- {size})" if value < 0 else size

    def _monomial(self, monomial: Monomial) -> str:
        if monomial not in self._monomials:
            first: Atom = monomial[0]
            for atom in monomial if len(monomial) > 1 else ():
                self._monomial((atom,))
            body = self._application(first.term) if len(monomial) == 1 else None
            self._monomials[monomial] = self._define(first.term.type, body)
        return self._monomials[monomial]

    def _application(self, term: Term) -> str | None:
        """None for a term about which nothing is known."""
        if not isinstance(term, App) or not term.args or term.op in ("forall", "exists"):
            return None
        args = " ".join(map(self._encode, term.args))
        if term.op in _RELATIONS:
            return f"({_RELATIONS[term.op]} {args})"
        if term.op == "mod" and not self._relaxed and _is_positive_literal(term.args[1]):
            return f"(mod {args})"
        signature = f"({' '.join(self._sort(arg.type) for arg in term.args)}) "
        signature += self._sort(term.type)
        if (identity := f"{term.op} {signature}") not in self._names:
            name = self._names[identity] = f"f{len(self._names)}"
            self._pending.append(f"(declare-fun {name} {signature})")
        return f"({self._names[identity]} {args})"

    def _define(self, type_: Type, body: str | None) -> str:
        sort = self._sort(type_)
        name = f"t{len(self._names)}"
        self._names[name] = name
        self._pending.append(
            f"(define-fun {name} () {sort} {body})" if body else f"(declare-const {name} {sort})"
        )
        return name

    def _sort(self, type_: Type) -> str:
        identity = type_key(type_)
        if basic := {"P": "Bool", "R": "Real", "I": "Real" if self._relaxed else "Int"}.get(
            identity
        ):
            return basic
        if identity not in self._names:
            self._names[identity] = f"S{len(self._names)}"
            self._pending.append(f"(declare-sort {self._names[identity]} 0)")
        return self._names[identity]


def _is_positive_literal(term: Term) -> bool:
    return isinstance(term, Num) and term.value > 0


@lru_cache(maxsize=1 << 10)
def _number(text: str) -> Coefficient:
    top, *bottom = (int(part.removesuffix(".0")) for part in re.findall(r"[\d.]+", text))
    size = Fraction(top, bottom[0]) if bottom else top
    return -size if "-" in text else size
