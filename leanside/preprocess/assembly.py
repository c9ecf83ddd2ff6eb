"""Turn clauses into units: settle what they point at, split them, and put reasons first."""

from collections.abc import Sequence
from dataclasses import replace

from leanside.notation.pieces import Gap
from leanside.preprocess.binders import binding, subjects_of
from leanside.preprocess.clause import Clause, NoReadingError, require
from leanside.preprocess.heads import folded, is_induction_step
from leanside.preprocess.letters import Letters
from leanside.preprocess.markers import unmarked
from leanside.preprocess.moves import clauses_of, with_late_reasons
from leanside.preprocess.obstacles import SPELL_IT_OUT
from leanside.preprocess.pointers import Pointers
from leanside.preprocess.qualifiers import Qualifiers
from leanside.preprocess.spans import delimited, shared_out, within
from leanside.preprocess.splitting import parts_of
from leanside.preprocess.steps import Step
from leanside.preprocess.theorems import with_implied
from leanside.preprocess.trees import (
    args_of,
    conjunction,
    conjuncts,
    equation_sides,
    is_application,
    is_letter,
    is_said,
    letter_of,
    mentions,
    related,
    sides,
    word_of,
)
from leanside.proof.expr import BLANK, Expr, Head, Node, Number, has_head, walk
from leanside.proof.units import Cue, Evidence, Move, Topic, Unit

_SENTENCES_AHEAD = 2
_PREVIOUS = Node(Head.REFERENCE, word="previous")
_ANSWERS = (_PREVIOUS, Node(Head.REFERENCE, word="claim"))


def assemble(
    text: str, sentences: Sequence[Sequence[Step]], declared: frozenset[str]
) -> tuple[Unit, ...]:
    assembly = _Assembly(text, Letters(declared))
    clauses = with_late_reasons([clauses_of(steps) for steps in sentences])
    for number, steps in enumerate(sentences):
        ahead = clauses[number + 1 : number + 1 + _SENTENCES_AHEAD]
        following = [clause for later in ahead for clause in later]
        assembly.start_sentence(any(s.tokens[0].gap is Gap.PARAGRAPH for s in steps))
        for clause in folded(clauses[number], following, assembly.letters, assembly.supposed):
            assembly.add(clause)
    return tuple(assembly.units)


class _Assembly:
    def __init__(self, text: str, letters: Letters) -> None:
        self.text, self.letters = text, letters
        self.units: list[Unit] = []
        self.sentence, self.paragraph = -1, 0
        self.supposed: list[Expr] = []
        self.pointers = Pointers(letters.declared)
        self.qualifiers = Qualifiers(letters)
        self.instructions: tuple[Evidence, ...] = ()  # "Square both sides.", for the next claim
        self.labels: dict[str, list[int]] = {}
        self.label = ""  # of the line being read

    def start_sentence(self, new_paragraph: bool) -> None:
        self.sentence += 1
        self.paragraph += new_paragraph
        self.label = ""

    def add(self, clause: Clause) -> None:
        count = len(self.units)
        try:
            added = self._add(self.pointers.resolved(clause))
        except NoReadingError:
            del self.units[count:]
            span = clause.extent
            self._emit(Clause(Move.UNREAD, span, obstacle=clause.span, suggestion=SPELL_IT_OUT))
            return
        if self.label:
            self.labels[self.label] += added

    def _add(self, clause: Clause) -> list[int]:
        """Add the clause after its reasons; the result is where its own units are."""
        reasons = [at for reason in clause.reasons for at in self._add(reason.cued(Cue.REASON))]
        clause = self._in_context(self._labelled(clause))
        cited = [at for evidence in clause.evidence for at in self.labels.get(evidence.name, [])]
        clause = replace(clause, antecedents=tuple(dict.fromkeys([*reasons, *cited])))
        if clause.consequent is None or clause.move in (Move.METHOD, Move.REMARK):
            return [self._note(clause)]
        if clause.move is Move.ASSERT:
            return self._assert(clause, clause.consequent)
        if clause.move is Move.LET:
            return self._let(clause, clause.consequent)
        return self._suppose(clause, clause.consequent)

    def _labelled(self, clause: Clause) -> Clause:
        """A label after a formula cites the line that bears it, if there is one."""
        if not clause.label:
            return clause
        opening = self.text[clause.extent.start :][: len(clause.label)]
        if clause.label in self.labels and clause.label.strip("()") not in opening:
            citation = Evidence(clause.label, clause.span)
            return replace(clause, label="", evidence=(*clause.evidence, citation))
        self.label, self.labels[clause.label] = clause.label, []
        return clause

    def _in_context(self, clause: Clause) -> Clause:
        """The few wordings whose move depends on what came just before."""
        last = self.units[-1] if self.units else None
        opens = all(unit.move is Move.PART and unit.topic is Topic.OTHER for unit in self.units)
        word = clause.span.of(self.text).lower().rstrip(".:") if opens else ""
        if word in ("contradiction", "induction"):  # as a first word, it announces the method
            return Clause(Move.METHOD, clause.span, topic=Topic(word))
        if clause.move is not Move.ASSERT:
            return clause
        if last and last.move is Move.GOAL and Cue.RESTATES in clause.cues:
            return replace(clause, move=Move.GOAL)
        heads_step = last and last.topic is Topic.STEP and last.sentence == self.sentence
        if heads_step and is_induction_step(clause.consequent):  # "Step: P(k) → P(k + 1)."
            return replace(clause, move=Move.GOAL)
        if (
            not last
            and clause.consequent in _ANSWERS
            and not clause.evidence
            and not clause.reasons
        ):
            return Clause(Move.REMARK, clause.span)  # "This is true.", before proving it
        if self._only_generalises(clause.consequent):
            return replace(clause, move=Move.REMARK, consequent=None).cued(Cue.ALL_CASES)
        return clause

    def _only_generalises(self, claim: Expr | None) -> bool:
        """Whether it is "x was arbitrary", or "this holds for all x" of an arbitrary x."""
        match claim:
            case Node(Head.FOR_ALL, (names, condition, body)) if body == _PREVIOUS:
                required = [self.letters.arbitrary.get(letter_of(n)) for n in args_of(names)]
                covered = [part for parts in required for part in parts or ()]
                same = not conjuncts(condition) or set(covered) <= set(conjuncts(condition))
                return None not in required and same
        return all(is_said(part, "#arbitrary") for part in conjuncts(claim))

    def _note(self, clause: Clause) -> int:
        about = clause.consequent
        names = tuple(binding(about)[0]) if about and clause.move is Move.METHOD else ()
        if clause.move is Move.REMARK and Cue.FORBIDS not in clause.cues:
            self.instructions = clause.evidence
        return self._emit(replace(clause, consequent=None, names=names))

    def _settled(self, clause: Clause, statement: Expr) -> Expr:
        """The statement, once the definitions in its "where" have become units of their own."""
        definitions, rest = self.qualifiers.definitions(statement)
        for definition in definitions:
            naming = Clause(Move.LET, within(definition.span, clause.span))
            self._let(naming.cued(Cue.REASON) if clause.move is Move.ASSERT else naming, definition)
        supposed = clause.move in (Move.SUPPOSE, Move.CASE)
        aimed_at = clause.move is Move.GOAL
        return binding(self.qualifiers.settled(rest, supposed=supposed, aimed_at=aimed_at))[1]

    def _assert(self, clause: Clause, claim: Expr) -> list[int]:
        if is_said(claim, "#substituted"):
            (claim,) = args_of(claim)
            letter = sides(claim)[0]
            if equation_sides(claim) and is_letter(letter) and self.letters.is_new(letter):
                return self._let(replace(clause, move=Move.LET).cued(Cue.CHOSEN), claim)
        parts = list(parts_of(self._settled(clause, with_implied(clause, claim, self.letters))))
        require(parts)
        if Cue.REASON not in clause.cues:
            clause = replace(clause, evidence=(*clause.evidence, *self.instructions))
            self.instructions = ()
        added: list[int] = []
        for part, span in zip(parts, shared_out(parts, clause.span, self.text), strict=True):
            cues = clause.cues - {Cue.CONTINUES_CHAIN} if added else clause.cues
            label = clause.label if part is parts[-1] else ""
            unit = replace(clause, span=span, consequent=part.claim, cues=cues, label=label)
            added.append(self._emit(unit.cued(Cue.CONTINUES_CHAIN) if part.continues else unit))
        return added

    def _suppose(self, clause: Clause, statement: Expr) -> list[int]:
        if Cue.FIND in clause.cues:
            names, wanted = binding(statement)
            wanted = self.qualifiers.settled(wanted, supposed=False)
            return [self._emit(replace(clause, consequent=wanted, names=tuple(names)))]
        statement = self._settled(clause, statement)
        if clause.move is not Move.GOAL:
            self.supposed += conjuncts(statement)
        return [self._emit(replace(clause, consequent=statement))]

    def _let(self, clause: Clause, said_of: Expr) -> list[int]:
        if is_said(said_of, "#where_alone", "#for_any", "#such"):
            alone, (said_of,) = is_said(said_of, "#where_alone"), args_of(said_of)
            if alone and not self.letters.new_among(subjects_of(said_of)):
                return self._assert(replace(clause, move=Move.ASSERT), said_of)
        said_of = conjunction(map(self._each_equated, conjuncts(said_of)))
        statement = self.qualifiers.settled(self.qualifiers.flattened(said_of), supposed=True)
        loose = [args_of(part)[0] for part in conjuncts(statement) if is_said(part, "#arbitrary")]
        if loose:
            clause = replace(clause, cues=clause.cues - {Cue.CHOSEN} | {Cue.ARBITRARY})
        named, condition = binding(statement)
        names = self._introduced([*named, *filter(is_letter, loose)], conjuncts(condition))
        self.supposed += conjuncts(condition)
        consequent = None if condition == BLANK else condition
        return [self._emit(replace(clause, consequent=consequent, names=names))]

    def _each_equated(self, statement: Expr) -> Expr:
        """ "Let a = b = 2" gives both letters their value."""
        *letters, value = sides(statement) if equation_sides(statement) else [statement]
        if len(letters) < 2 or not all(map(is_letter, letters)) or not isinstance(value, Number):
            return statement
        return conjunction(related(letter, "=", value) for letter in letters)

    def _introduced(self, named: list[Expr], conditions: list[Expr]) -> tuple[Expr, ...]:
        """The letters that a "let" is about; it also notes how each is introduced."""
        names = list(named)
        for part in conditions:
            if has_head(part, Head.IFF) and is_application(args_of(part)[0]):
                names.append(args_of(part)[0])
            elif equation_sides(part):
                new = self.letters.new_among(subjects_of(part))
                self.letters.defined.update(map(letter_of, new))
                products = [s for s in subjects_of(part) if self._is_product(s)]
                names += new if names or products else subjects_of(part)
            else:
                subjects = subjects_of(part)
                only_new = named or any(is_said(each, "divides") for each in walk(part))
                names += self.letters.new_among(subjects) if only_new else subjects
        if not any(map(equation_sides, conditions[:1])):
            self.letters.arbitrary |= dict.fromkeys(map(letter_of, names), conditions)
        return tuple(dict.fromkeys(names))

    def _is_product(self, subject: Expr) -> bool:
        """In "say k(k + 1) = 2j", no function k is being defined."""
        return is_application(subject) and mentions(args_of(subject)[1], [subject])

    def _emit(self, clause: Clause) -> int:
        statement = clause.consequent and self.letters.with_names(unmarked(clause.consequent))
        if statement is not None:
            require(not any(word_of(part).startswith("#") for part in walk(statement)))
            if clause.move is not Move.GOAL or not self.letters.declared:
                self.letters.mention(statement)
            if clause.move is not Move.GOAL:
                witnesses = (p for p in conjuncts(statement) if has_head(p, Head.EXISTS))
                self.letters.mention(*(args_of(part)[0] for part in witnesses))
        self.letters.mention(*clause.names)
        placed = replace(clause, sentence=self.sentence, paragraph=self.paragraph)
        span = delimited(clause.span, self.text)
        self.units.append(replace(placed, consequent=statement, span=span).as_unit())
        return len(self.units) - 1
