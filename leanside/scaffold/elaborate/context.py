"""The state of one reading of one statement: its letters, and what it has met so far."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import islice

from leanside.notation.to_text import text
from leanside.proof.expr import Expr, Head, Name, Node, Number
from leanside.proof.span import NOWHERE, Span
from leanside.proof.terms import (
    INT,
    PROP,
    REAL,
    App,
    Arrow,
    Carrier,
    Matrix,
    Num,
    SetOf,
    Term,
    Type,
    Var,
    conjunction,
    exists,
    free_variables,
    substitute,
    subterms,
)
from leanside.scaffold.elaborate import conventions
from leanside.scaffold.elaborate.environment import Environment
from leanside.scaffold.elaborate.errors import ElaborationError, IllFormed, Unclear, too_much
from leanside.scaffold.elaborate.inference import Certainty, Inference
from leanside.scaffold.elaborate.ranges import ONE

Rule = Callable[["Context", Node, Type | None], Term]

_MOST_WORK = 50_000
_MOST_PARTS = 5_000
_COPYING = (Head.POWER, Head.JUXTAPOSE, Head.SUBSCRIPT)  # A², f(x) and c_i may repeat their parts


def _is_huge(term: Term) -> bool:
    return next(islice(subterms(term), _MOST_PARTS, None), None) is not None


@dataclass(frozen=True, slots=True)
class Grammar:
    """How each form of expression is elaborated."""

    name: Callable[[Context, Name, Type | None], Term]
    rules: Mapping[Head, Rule]


@dataclass
class Context:
    grammar: Grammar
    env: Environment
    inference: Inference
    whole: Node  # the names that are being introduced, and the statement
    fresh: frozenset[str]
    unknowns: dict[str, Var] = field(default_factory=dict)
    bound: dict[str, Var] = field(default_factory=dict)
    quoted: dict[str, Term] = field(default_factory=dict)
    keys: dict[Var, Hashable] = field(default_factory=dict)  # the letters whose type is inferred
    spans: dict[Term, Span] = field(default_factory=dict)
    # What the relation being read owes: "2 times an integer" owes a witness, and (3, 4) owes n = 2.
    owed: list[tuple[Var | None, Term]] = field(default_factory=list)
    indices: set[Var] = field(default_factory=set)  # letters said to be indices
    references: dict[Span, Term] = field(default_factory=dict)  # what "it" and the like stood for
    settled: frozenset[Term] = frozenset()  # in a "then", letters that it cannot declare integers
    pliant: bool = False  # it has a list such as (1, 2), which may be a row or a column
    guessed: bool = False

    def term(self, expr: Expr, want: Type | None = None) -> Term:
        """Elaborate anything. `want` only settles what is ambiguous; the caller still checks."""
        self.inference.work += 1
        if self.inference.work > _MOST_WORK:
            raise too_much(self.whole.span)
        match expr:
            case Number(value):
                return Num(value, INT if value.denominator == 1 else REAL)
            case Name(letter):
                term = self.quoted.get(letter) or self.grammar.name(self, expr, want)
            case Node(head):
                if head not in self.grammar.rules:
                    raise Unclear("This notation has no meaning here.", expr.span)
                term = self.grammar.rules[head](self, expr, want)
        if isinstance(expr, Node) and expr.head in _COPYING and _is_huge(term):
            raise too_much(expr.span)
        if expr.span != NOWHERE:
            self.spans.setdefault(term, expr.span)
        return term

    def statement(self, expr: Expr) -> Term:
        term = self.paying(lambda: self.term(expr, PROP))
        if term.type != PROP:
            raise Unclear(f"{text(term)} is not a statement: what is said about it?", expr.span)
        return term

    def statements(self, exprs: Iterable[Expr]) -> list[Term]:
        """A later statement may declare what an earlier one uses, so all are read first."""
        terms, errors = [], []
        for expr in exprs:
            try:
                terms.append(self.statement(expr))
            except ElaborationError as error:
                errors.append(error)
            else:
                self.env = self.env.with_ranges_from(terms[-1])
        if errors:
            raise errors[0]
        return terms

    def paying(self, read: Callable[[], Term]) -> Term:
        """Read a statement, together with what its parts owe."""
        outer, self.owed = self.owed, []
        try:
            term = read()
            if self.owed and term.type == PROP:
                facts = dict.fromkeys(fact for _, fact in self.owed)
                witnesses = [var for var, _ in self.owed if var]
                return exists(witnesses, conjunction([*facts, term]))
            return term
        finally:
            self.owed = outer

    def quote(self, term: Term, span: Span) -> Name:
        """An expression that stands for a term."""
        name = f"«{len(self.quoted)}»"
        self.quoted[name] = term
        return Name(name, span)

    def lookup(self, name: str) -> Var | None:
        """The variable that a letter has come to mean, without making a new one."""
        old = None if name in self.fresh else self.env.lookup(name)
        return self.bound.get(name) or self.unknowns.get(name) or old

    def is_free(self, name: str) -> bool:
        """Whether a letter means nothing yet, and is not being introduced."""
        return not (self.lookup(name) or name in self.fresh or self.universe(name))

    def universe(self, name: str) -> Carrier | None:
        if name in self.bound:
            return None
        return Carrier(name) if name in self.inference.universes else self.env.universes.get(name)

    def letter(self, name: str) -> Var:
        """The variable that a letter means; a new unknown if it has none."""
        if not (var := self.lookup(name)):
            self._foresee(name)
            var = self.unknowns[name] = self.new_variable(name, name, lasting=True)
        self.guessed |= var in self.env.doubtful
        return var

    def _foresee(self, name: str) -> None:
        """Start a problem's letter with the type that the whole of the problem gives it."""
        if type_ := self.env.foreseen.get(name):
            sizes = {size: self.letter(size.name) for size in free_variables(Var("", type_))[:-1]}
            type_ = substitute(Var("", type_), sizes).type
            self.inference.types.setdefault(name, (type_, Certainty.USE))
            self.inference.serials.setdefault(name, self.env.serials.get(name, 0))

    def new_variable(
        self, name: str, key: Hashable, *, lasting: bool, type_: Type | None = None
    ) -> Var:
        """`lasting` variables may outlive the statement, so their serials are not used again."""
        inference = self.inference
        if key not in inference.types:
            assumed = type_ or self._conventional_type(name, key)
            inference.types[key] = (
                assumed,
                Certainty.DECLARATION if type_ else Certainty.CONVENTION,
            )
            enclosing = self.bound[name].serial + 1 if name in self.bound else 0
            inference.serials[key] = max(self.env.serials.get(name, 0), enclosing)
        var = Var(name, inference.type_of(key), inference.serials[key])
        self.keys[var] = key
        if lasting:
            self.env = self.env.reserve(var)
        return var

    @contextmanager
    def binding(self, variables: Iterable[Var]) -> Iterator[None]:
        outer, self.bound = self.bound, self.bound | {var.name: var for var in variables}
        try:
            yield
        finally:
            self.bound = outer

    def need(self, term: Term, type_: Type, certainty: Certainty = Certainty.USE) -> None:
        """Note that a term is used as a `type_`, in case it is a letter whose type is open."""
        match term:
            case Var() if term in self.keys:
                self.inference.learn(self.keys[term], type_, certainty)
            case App("apply", (function, argument)):
                self.need(function, Arrow(argument.type, type_), certainty)
            case App("entry", (vector, _, column)) if column == ONE and type_ != REAL:
                self.need(vector, Arrow(INT, type_), certainty)

    def is_open(self, term: Term, below: Certainty = Certainty.USE) -> bool:
        """Whether `need` could still change the term's type."""
        match term:
            case App("apply" | "entry", (letter, *_)):
                return self.is_open(letter, below)
            case Var() if term in self.keys:
                return self.inference.certainty(self.keys[term]) < below
        return False

    def new_shape(self, key: Hashable, *, vector: bool, general: bool = False) -> Matrix:
        """A shape to be settled by use. A `general` one that is not gets letters of its own."""
        fallback = None if general else next(iter(conventions.dimensions(self.env)), None)
        rows = self.inference.dimension((key, "rows"), fallback)
        return Matrix(rows, ONE if vector else self.inference.dimension((key, "columns"), fallback))

    def clash(self, message: str, span: Span, *terms: Term) -> ElaborationError:
        """The error for types that do not fit: a fault only if none of them was inferred."""
        letters = {var for term in terms for var in free_variables(term)}
        doubtful = any(map(self._is_inferred, letters)) or self.guessed or self.inference.guessed
        return (Unclear if doubtful or self.pliant else IllFormed)(message, span)

    def _is_inferred(self, var: Var) -> bool:
        """The x of a claim about every vector x needs no declaration."""
        expected = conventions.expected_binder(self.env, var.name)
        confirmed = expected and expected.var.type == var.type and isinstance(var.type, Matrix)
        return self.is_open(var, Certainty.DECLARATION) and not confirmed

    def _conventional_type(self, name: str, key: Hashable) -> Type:
        env, initial = self.env, name[0]
        if old := env.lookup(name):
            return old.type
        expected = conventions.expected_binder(env, name)
        if expected and {*free_variables(expected.var)} <= {expected.var, *env.variables}:
            return expected.var.type
        number = conventions.number_type(env, name)
        if initial in conventions.INTEGER_LETTERS or conventions.is_greek(name):
            return number
        if env.shapes and initial.isupper():
            return self.new_shape(key, vector=False, general=True)
        if env.shapes:
            is_vector = initial in conventions.VECTOR_LETTERS
            return self.new_shape(key, vector=True) if is_vector else number
        if element := conventions.element_type(env):
            return (
                SetOf(element)
                if initial.isupper()
                else conventions.arbitrary_element(env) or element
            )
        return number
