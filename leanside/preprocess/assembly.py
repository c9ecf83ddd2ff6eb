"""Turn clauses into units: settle what they point at, split them, and put reasons first."""

from collections.abc import Sequence
from dataclasses import replace

from leanside.notation.pieces import Gap
from leanside.preprocess.clause import Clause
from leanside.preprocess.heads import folded
from leanside.preprocess.moves import clauses_of
from leanside.preprocess.obstacles import SPELL_IT_OUT
from leanside.preprocess.phrases import NoReadingError, binding, require, subjects_of
from leanside.preprocess.pointers import Pointers
from leanside.preprocess.qualifiers import Qualifiers
from leanside.preprocess.splitting import Part, chain_in, is_continuation, parts_of, with_body
from leanside.preprocess.steps import Step
from leanside.preprocess.trees import (
    args_of,
    conjunction,
    conjuncts,
    equation_sides,
    free_letters,
    has_head,
    is_application,
    is_letter,
    is_open_chain,
    is_said,
    letter_of,
    rewritten,
    sides,
    starting_with,
    unmarked,
    word_of,
)
from leanside.proof.expr import BLANK, Expr, Head, Name, Node, walk
from leanside.proof.span import NOWHERE, Span
from leanside.proof.units import Cue, Evidence, Move, Topic, Unit

_FILLER = " \t\r\n&\\,"
_SENTENCES_AHEAD = 2


def assemble(
    text: str, sentences: Sequence[Sequence[Step]], letters: frozenset[str]
) -> tuple[Unit, ...]:
    assembly = _Assembly(text, letters)
    clauses = [clauses_of(steps) for steps in sentences]
    for number, steps in enumerate(sentences):
        following = [c for later in clauses[number + 1 :][:_SENTENCES_AHEAD] for c in later]
        assembly.sentence += 1
        assembly.paragraph += any(step.tokens[0].gap is Gap.PARAGRAPH for step in steps)
        for clause in folded(clauses[number], following, assembly.in_use, assembly.supposed):
            assembly.add(clause)
    return tuple(assembly.units)


class _Assembly:
    def __init__(self, text: str, letters: frozenset[str]) -> None:
        self.text = text
        self.units: list[Unit] = []
        self.sentence, self.paragraph = -1, 0
        self.declared = letters
        self.in_use = set(letters)
        self.defined: set[str] = set()
        self.supposed: list[Expr] = []
        self.pointers = Pointers()
        self.qualifiers = Qualifiers(letters, self.in_use, self.defined)
        self.last_chain: Expr | None = None  # the claim that a line such as "= b" would continue
        self.instructions: tuple[Evidence, ...] = ()  # "Square both sides.", for the next claim
        self.labels: dict[str, list[int]] = {}

    def add(self, clause: Clause) -> list[int]:
        """Add the clause after its reasons; the result is where its own units are."""
        count = len(self.units)
        try:
            return self._add(self._pointed(clause))
        except NoReadingError:
            del self.units[count:]
            span = clause.span
            for reason in clause.reasons:
                span = span.joined(reason.span)
            return [
                self._emit(Clause(Move.UNREAD, span, obstacle=clause.span, suggestion=SPELL_IT_OUT))
            ]

    def _pointed(self, clause: Clause) -> Clause:
        """Pointers look back in the order of the text, whatever the logical order is."""
        early = [self._pointed(r) for r in clause.reasons if r.span.start < clause.span.start]
        claim = clause.consequent
        if claim is not None and clause.move not in (Move.REMARK, Move.METHOD):
            if self.last_chain and is_continuation(claim):
                claim = _continuing(self.last_chain, claim)
                clause = replace(clause, cues=clause.cues | {Cue.CONTINUES_CHAIN})
            claim = self.pointers.settled(claim)
            self.pointers.hear(self._heard(clause, claim))
        heard = len(self.pointers.statements)
        late = [self._pointed(r) for r in clause.reasons if r.span.start >= clause.span.start]
        del self.pointers.statements[heard:]
        return replace(clause, consequent=claim, reasons=(*early, *late))

    def _heard(self, clause: Clause, claim: Expr) -> Expr:
        while is_said(claim, "#where", "#for", "#for_all", "#substituted"):
            claim = args_of(claim)[0]
        if Cue.CONTINUES_CHAIN in clause.cues and self.last_chain:
            before, now = chain_in(self.last_chain), chain_in(claim)
            if before and now:
                return Node(Head.CHAIN, (*args_of(before), *args_of(now)))
        names, condition = binding(claim)
        return condition if condition != BLANK or not names else names[-1]

    def _add(self, clause: Clause) -> list[int]:
        reasons = [
            at for r in clause.reasons for at in self._add(replace(r, cues=r.cues | {Cue.REASON}))
        ]
        if (
            clause.label in self.labels
            and clause.move is Move.ASSERT
            and not self._opens_with_label(clause)
        ):
            clause = replace(
                clause, label="", evidence=(*clause.evidence, Evidence(clause.label, clause.span))
            )
        cited = [at for evidence in clause.evidence for at in self.labels.get(evidence.name, [])]
        clause = replace(clause, antecedents=(*reasons, *cited))
        if Cue.RESTATES in clause.cues and clause.move is Move.ASSERT and self._after_goal():
            clause = replace(clause, move=Move.GOAL)
        match clause.move:
            case Move.ASSERT:
                added = self._assert(clause)
            case Move.LET:
                added = self._let(clause)
            case Move.SUPPOSE | Move.CASE | Move.GOAL if clause.consequent:
                added = self._suppose(clause)
            case _:
                added = [self._note(clause)]
        if clause.label:
            self.labels[clause.label] = added
        return added

    def _after_goal(self) -> bool:
        return any(u.move is Move.GOAL and u.sentence == self.sentence for u in self.units[-1:])

    def _opens_with_label(self, clause: Clause) -> bool:
        return clause.label.strip("()") in self.text[clause.span.start :][: len(clause.label)]

    def _note(self, clause: Clause) -> int:
        about = clause.consequent
        names = tuple(binding(about)[0]) if about and clause.move is Move.METHOD else ()
        if clause.move is Move.REMARK and Cue.FORBIDS not in clause.cues:
            self.instructions = clause.evidence
            if about and not is_said(about, "#approval"):
                self.pointers.hear(about)
                self.last_chain = Node(Head.CHAIN, (Node(Head.LINK, (about, about), "="),))
        return self._emit(replace(clause, consequent=None, names=names))

    def _defined_in(self, clause: Clause) -> Expr:
        """The clause's statement, once the definitions in its "where" have become units."""
        require(clause.consequent)
        assert clause.consequent
        definitions, rest = self.qualifiers.definitions(clause.consequent)
        for definition in definitions:
            cues = frozenset({Cue.REASON} if clause.move is Move.ASSERT else ())
            self._let(
                Clause(Move.LET, _within(definition.span, clause.span), definition, cues=cues)
            )
        return self.qualifiers.settled(rest, supposed=clause.move in (Move.SUPPOSE, Move.LET))

    def _assert(self, clause: Clause) -> list[int]:
        if clause.consequent and is_said(clause.consequent, "#substituted"):
            (equation,) = args_of(clause.consequent)
            if letter_of(equation_sides(equation)[0]) not in self.in_use and is_letter(
                sides(equation)[0]
            ):
                return self._let(replace(clause, move=Move.LET, consequent=equation))
            clause = replace(clause, consequent=equation)
        claim = conjunction(binding(self._defined_in(clause))[1:])
        parts = list(parts_of(claim))
        require(parts)
        is_reason = Cue.REASON in clause.cues
        evidence = (*clause.evidence, *(() if is_reason else self.instructions))
        added = []
        for number, (part, span) in enumerate(
            zip(parts, self._spans(parts, clause.span), strict=True)
        ):
            cues = clause.cues - {Cue.CONTINUES_CHAIN} if number else clause.cues
            unit = replace(
                clause,
                span=span,
                consequent=part.claim,
                cues=cues | {Cue.CONTINUES_CHAIN} if part.continues else cues,
                evidence=evidence,
                label=clause.label if part is parts[-1] else "",
            )
            added.append(self._emit(unit))
        if not is_reason:
            self.instructions = ()
            if chain_in(claim):
                whole = (
                    self.pointers.statements[-1] if Cue.CONTINUES_CHAIN in clause.cues else claim
                )
                self.last_chain = (
                    with_body(claim, whole)
                    if whole is not claim and has_head(claim, Head.FOR_ALL)
                    else whole
                )
        return added

    def _spans(self, parts: Sequence[Part], whole: Span) -> list[Span]:
        """Each part's own words. Parts that share theirs, as in "a and b are odd", share a span."""
        spans = [_within(part.span, whole) for part in parts]
        if any(first.end > second.start for first, second in zip(spans, spans[1:], strict=False)):
            return [
                span if part.continues else whole for span, part in zip(spans, parts, strict=True)
            ]
        spans[0] = Span(whole.start, spans[0].end)
        spans[-1] = Span(spans[-1].start, whole.end)
        return [self._trimmed(span) for span in spans]

    def _trimmed(self, span: Span) -> Span:
        start = span.start
        while start < span.end - 1 and self.text[start] in _FILLER:
            if self.text[start] == "\\" and self.text[start + 1].isalpha():
                break
            start += 1
        return Span(start, span.end)

    def _suppose(self, clause: Clause) -> list[int]:
        if is_said(clause.consequent, "#option"):
            return [self._emit(replace(clause, consequent=self._option(clause)))]
        names, statement = binding(self._defined_in(clause))
        self.supposed += conjuncts(statement) if clause.move is not Move.GOAL else []
        if clause.move is not Move.GOAL and chain_in(statement):
            self.last_chain = statement
        return [self._emit(replace(clause, consequent=statement))]

    def _option(self, clause: Clause) -> Expr | None:
        """What "in the first case" supposes: that option of the last "or"."""
        assert clause.consequent
        said = (
            part
            for unit in reversed(self.units)
            if unit.consequent
            for part in conjuncts(unit.consequent)
        )
        options = next((args_of(part) for part in said if has_head(part, Head.OR)), ())
        number = int(getattr(args_of(clause.consequent)[0], "value", 0))
        require(number <= len(options))
        return options[number - 1]

    def _let(self, clause: Clause) -> list[int]:
        assert clause.consequent
        if is_said(clause.consequent, "#where_alone"):
            return self._where_alone(clause, *args_of(clause.consequent))
        if is_said(clause.consequent, "#for", "#such"):
            clause = replace(clause, consequent=args_of(clause.consequent)[0])
        statement = self.qualifiers.settled(
            self.qualifiers.flattened(clause.consequent), supposed=True
        )
        cues = clause.cues
        if any(is_said(part, "#arbitrary") for part in walk(statement)):
            cues = cues - {Cue.CHOSEN} | {Cue.ARBITRARY}
        loose = [args_of(part)[0] for part in conjuncts(statement) if is_said(part, "#arbitrary")]
        names, condition = binding(unmarked(statement))
        names += [name for name in loose if is_letter(name)]
        for part in conjuncts(condition):
            subjects = subjects_of(part)
            if has_head(part, Head.IFF) and is_application(args_of(part)[0]):
                subjects = [args_of(part)[0]]
            names += [
                s
                for s in subjects
                if not names or letter_of(s) not in self.in_use or not equation_sides(part)
            ]
            if equation_sides(part):
                self.defined.update(
                    letter_of(s) for s in subjects if letter_of(s) not in self.in_use
                )
        self.supposed += conjuncts(condition)
        if chain_in(condition) and Cue.REASON not in cues:
            self.last_chain = condition
        consequent = None if condition == BLANK else condition
        return [
            self._emit(
                replace(clause, consequent=consequent, names=tuple(dict.fromkeys(names)), cues=cues)
            )
        ]

    def _where_alone(self, clause: Clause, conditions: Expr) -> list[int]:
        subjects = [name for part in conjuncts(conditions) for name in subjects_of(part)]
        if any(letter_of(name) not in self.in_use for name in subjects):
            return self._let(replace(clause, consequent=conditions))
        return self._assert(replace(clause, move=Move.ASSERT, consequent=conditions))

    def _emit(self, clause: Clause) -> int:
        statement = clause.consequent and unmarked(clause.consequent)
        if statement is not None:
            require(not any(word_of(part).startswith("#") for part in walk(statement)))
            statement = _with_letters_chosen(statement, self.in_use)
            self.in_use |= free_letters(statement)
            for part in conjuncts(statement):
                if has_head(part, Head.EXISTS) and clause.move is not Move.GOAL:
                    self.in_use |= free_letters(args_of(part)[0])
        self.in_use.update(map(letter_of, clause.names))
        unit = replace(
            clause, consequent=statement, sentence=self.sentence, paragraph=self.paragraph
        )
        self.units.append(unit.as_unit())
        return len(self.units) - 1


def _within(span: Span, whole: Span) -> Span:
    start, end = max(span.start, whole.start), min(span.end, whole.end)
    return Span(start, end) if span != NOWHERE and start < end else whole


def _continuing(before: Expr, claim: Expr) -> Expr:
    """The claim with its blank left side filled in, under the quantifier of the line before."""
    chain = chain_in(before)
    assert chain
    filled = rewritten(
        claim, lambda p: starting_with(sides(chain)[-1], p) if is_open_chain(p) else p
    )
    inherits = has_head(before, Head.FOR_ALL) and has_head(filled, Head.CHAIN)
    return with_body(before, filled) if inherits else filled


def _with_letters_chosen(statement: Expr, in_use: set[str]) -> Expr:
    """Give letters to the things that words leave nameless, as in "any odd number"."""
    nameless = [
        p for p in dict.fromkeys(walk(statement)) if isinstance(p, Name) and p.text[0] == "#"
    ]
    if not nameless:
        return statement
    taken = in_use | {part.text for part in walk(statement) if isinstance(part, Name)}
    spare = (
        letter + "'" * primes for primes in range(len(taken) + len(nameless)) for letter in "stuwab"
    )
    chosen = dict(zip(nameless, (name for name in spare if name not in taken), strict=False))
    return rewritten(
        statement, lambda p: Name(chosen[p], p.span) if isinstance(p, Name) and p in chosen else p
    )
