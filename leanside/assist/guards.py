"""Holds a model's wording to the student's. Each guard yields complaints that the model can act on.

The guards compare words and parsed formulas. None of them knows whether a claim is true, so a
retry can mend the model's wording and never the student's mathematics.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import dropwhile, pairwise

from leanside.assist.source import Source, Stretch, links_in, listed, parts_of, traces
from leanside.proof.expr import BLANK, Expr, Head, Name, Node, walk
from leanside.proof.units import Cue, Move, Unit

LONGEST_WORDING = 600
CLAIMS_A_UNIT = 2  # "neither side is negative"
OPERATIONS_A_WORD = 4  # "the average" is a sum, an index, an entry and a division

# These would reach beyond the wording, into the student's own text.
_REACHING = re.compile(
    r"%|<!--|```|\\(\w*command|[gex]?def|let|if\w*|fi|Declare\w*|\w*environment|verb|input)\b"
    r"|\\(begin|end)\s*\{(?!\w?matrix\}|cases\})"
)
_LICENCES = {
    Move.SUPPOSE: "suppose",
    Move.LET: "suppose",
    Move.CASE: "suppose",
    Move.GOAL: "goal",
    Move.CONCLUDE: "conclude",
    Move.METHOD: "structure",
    Move.SIMILARLY: "similarly",
}
_HEDGES = {
    Head.NOT: "not",
    Head.OR: "or",
    Head.IMPLIES: "if",
    Head.IFF: "if",
    Head.EXISTS: "exists",
}
_MAY_ASSERT = "These words may assert something. Write their claim, or null if you cannot."
_SCAFFOLDING = {Head.GROUP, Head.CHAIN, Head.TUPLE, Head.BLANK, Head.SUBSCRIPT, Head.EITHER}
_SCAFFOLDING |= {Head.AND, Head.FOR_ALL, Head.EXISTS, Head.IMPLIES}


@dataclass(frozen=True, slots=True)
class Rewording:
    """A stretch of the student's, and the model's wording for it, as that was read."""

    original: Stretch
    wording: Stretch
    units: tuple[Unit, ...]
    idle: int = 0  # how many of its claims only say what kind of thing a letter is
    shorthands: tuple[Unit, ...] = ()  # its units that define a letter which the student never uses
    is_remark: bool = False  # the built-in reader found that the student's words assert nothing

    @property
    def is_filler(self) -> bool:
        return self.is_remark or is_filler(self.original)

    @property
    def statements(self) -> list[Expr]:
        return [unit.consequent for unit in self.units if unit.consequent]

    @property
    def claims(self) -> list[Unit]:
        return [unit for unit in self.units if unit.move is Move.ASSERT]


def form_faults(wording: str) -> Iterator[str]:
    """What keeps a wording out of the text altogether."""
    balanced = wording.count("$") % 2 == 0 and wording.count("{") == wording.count("}")
    brackets = sum(map(wording.count, "([")) == sum(map(wording.count, ")]"))
    if len(wording) > LONGEST_WORDING:
        yield "The wording is too long."
    elif _REACHING.search(wording) or not (balanced and brackets):
        yield "Use plain sentences and balanced $…$ formulas, with no macros or environments."


def unit_faults(rewording: Rewording, passage: Stretch, known: Collection[Expr]) -> Iterator[str]:
    """`known` holds every expression that was written or said before, with all its parts."""
    yield from _dropped(rewording, passage)
    yield from _recast(rewording, passage)
    yield from changed_formulas(rewording, relations=True)
    yield from _hedged(rewording, passage)
    yield from _added(rewording)
    yield from invented(rewording, known)


def passage_faults(passage: Stretch, rewordings: Sequence[Rewording]) -> Iterator[str]:
    """What may move between the units of one sentence, and must not be lost from it."""
    said = [each for each in rewordings if each.statements]
    if not said:
        if not all(each.is_filler or _only_signposts(each) for each in rewordings):
            yield _MAY_ASSERT
        return
    wording = Source(" ".join(each.wording.text for each in said)).whole
    formulas = tuple(formula for each in said for formula in each.wording.formulas)
    wording = Stretch(wording.span, wording.text, wording.words, formulas, False)
    units = tuple(unit for each in said for unit in each.units)
    for each in rewordings:
        if not each.statements and each.is_filler:
            continue
        together = Rewording(each.original, wording, units)
        yield from changed_formulas(together, relations=False)
        yield from lost_words(together)
    most = len(passage.links) + (passage.content + 3) // 2
    if sum(len(each.claims) - each.idle for each in said) > most:
        yield f"This sentence makes at most {most} claims. Add no steps of your own."


def is_filler(stretch: Stretch) -> bool:
    """Whether code can see for itself that the words assert nothing."""
    heading = listed("empty") | listed("structure")
    is_heading = heading.issuperset(stretch.words) and not stretch.has("claim_signs")
    if not stretch.content or (is_heading and not stretch.formulas):
        return True
    openers = listed("plan_openers")
    words = " ".join(stretch.words).replace(" is to ", " to ").split()
    rest = list(dropwhile(lambda word: word in listed("empty") - openers, words))
    is_plan = bool(rest) and rest[0] in openers and listed("claim_signs").isdisjoint(words)
    return is_plan and not stretch.links


def changed_formulas(rewording: Rewording, *, relations: bool) -> Iterator[str]:
    """The student's relations, or else their terms, letters and numbers, that are not there."""
    said = [expr for expr, _ in rewording.wording.formulas]
    present = {_bare(part) for part in parts_of([*said, *rewording.statements])}
    # A link that continues the line before it has no left side of its own.
    present |= {_bare(Node(Head.LINK, (BLANK, *x.args[1:]), x.word)) for x in links_in(said)}
    if not relations:  # "the mean of Y²" is written with the entries of Y
        present |= {_without_indices(part) for part in present}
    for expr, spelling in rewording.original.formulas:
        links = links_in([expr])
        wanted = links or _items(expr)
        if bool(links) == relations and not present.issuperset(map(_bare, wanted)):
            yield f"The student's “{spelling}” must appear unchanged, whether it is right or wrong."


def lost_words(rewording: Rewording) -> Iterator[str]:
    for words, pattern in traces():
        used = next((word for word in words if word in rewording.original.words), None)
        if used and not re.search(pattern, rewording.wording.text):
            yield f"The student says “{used}”, and the wording leaves that out."
    original = rewording.original
    flipped = "irrational" in rewording.wording.words and "rational" in original.words
    if flipped and not ("irrational" in original.words or original.has("not")):
        yield "The student says “rational”, and the wording says the opposite."


def invented(rewording: Rewording, known: Collection[Expr]) -> Iterator[str]:
    written = rewording.original.links
    if any(x.args[0] == x.args[1] and x not in written for x in links_in(rewording.statements)):
        yield "A relation with the same thing on both sides says less than the student does."
    nodes = {part for part in parts_of(rewording.statements) if isinstance(part, Node)}
    pointers = (node for node in nodes if node.head is Head.REFERENCE)
    if any(node.word in ("it", "previous", "claim") for node in pointers):
        yield "Write the claim out, without pointing back at another."
    nodes -= set(parts_of(x for x in links_in(rewording.statements) if _is_declaration(x)))
    new = sum(node.head not in _SCAFFOLDING and node not in known for node in nodes)
    if new > OPERATIONS_A_WORD * rewording.original.content:
        yield "The wording has more in it than the student's words describe. Work nothing out."


def _is_declaration(link: Node) -> bool:
    """Whether it gives a letter's type or size, as in M ∈ ℝ^(p×q)."""
    return link.word == "∈" and isinstance(link.args[0], Name) and Name("ℝ") in walk(link.args[1])


def _dropped(rewording: Rewording, passage: Stretch) -> Iterator[str]:
    original = rewording.original
    claims_nothing = rewording.is_filler or _only_signposts(rewording)
    if not (rewording.statements or claims_nothing or _says_how(original, passage)):
        yield _MAY_ASSERT
    words = list(dropwhile(lambda word: word in listed("empty") - {"all"}, original.words))
    general = "always" in words or not listed("generalities").isdisjoint(words[:1])
    quantified = re.search(r"(?i)for (all|every|each|any)|\\forall", rewording.wording.text)
    if general and rewording.claims and not (quantified or original.formulas):
        yield "The student's claim is general, so the wording must start with “For all”."
    joints = sum(pair[0] in listed("joints") and pair != ("so", "that") for pair in pairwise(words))
    if rewording.statements and len(rewording.statements) <= joints:
        yield f"These words make {joints + 1} claims. Write a sentence for each."


def _says_how(clause: Stretch, passage: Stretch) -> bool:
    """Whether it only tells how its sentence's claim is reached: "after adding the two rows"."""
    words = dropwhile(lambda word: word in listed("empty") | {"if", "when"}, clause.words)
    operates = next(words, "").endswith("ing") and clause.span != passage.span
    return operates and not (clause.links or clause.has("claim_signs"))


def _only_signposts(rewording: Rewording) -> bool:
    """Whether it is a heading or an ending, and the student's words are just those of one."""
    moves = _LICENCES | {Move.PART: "structure"}
    licences = {moves[unit.move] for unit in rewording.units if unit.move in moves}
    allowed = listed("empty").union(listed("structure"), *map(listed, licences))
    original = rewording.original
    return bool(licences) and not original.links and allowed.issuperset(original.words)


def _recast(rewording: Rewording, passage: Stretch) -> Iterator[str]:
    """A claim must not turn into something that goes unchecked."""
    original = rewording.original
    if rewording.wording.words[:1] == ("for",) and not rewording.claims:
        yield "This was read as naming letters, with no claim. Put the “for all” at the end."
    for unit in rewording.units:
        if unit in rewording.shorthands and rewording.claims:
            continue
        may_head = not original.links or passage.has("if")
        heads_claim = Cue.CONDITIONAL in unit.cues and rewording.claims and may_head
        licence = _LICENCES.get(unit.move)
        # In "make a from P, and b from Q", the second half has no verb of its own.
        goes_on = unit.move is Move.LET and not (original.links or original.has("claim_signs"))
        words = passage if goes_on else original
        if unit.move is Move.REMARK:
            yield "For words that assert nothing, the wording is the empty string."
        elif licence and not (words.has(licence) or heads_claim):
            yield f"The student's words do not {_DOING[licence]}. Write them as a claim."
        elif Cue.WLOG in unit.cues and {"wlog", "generality"}.isdisjoint(passage.words):
            yield "The student does not say “without loss of generality”."


_DOING = {
    "suppose": "suppose or name anything",
    "goal": "set a goal",
    "conclude": "end the proof",
    "structure": "announce a method",
    "similarly": "appeal to a similar argument",
}


def _hedged(rewording: Rewording, passage: Stretch) -> Iterator[str]:
    """A relation is changed as much by a "not" or an "or" around it as by another sign in it."""
    written = set(map(_bare, rewording.original.links))
    for part in parts_of(rewording.statements):
        licence = _HEDGES.get(part.head) if isinstance(part, Node) else None
        holds_one = licence and not written.isdisjoint(map(_bare, links_in([part])))
        own = part in set(parts_of(expr for expr, _ in rewording.original.formulas))
        if licence and holds_one and not (own or passage.has(licence)):
            yield f"The student's formula stands by itself, with no “{licence}” around it."


def most_claims(original: Stretch) -> int:
    joined = sum(word in listed("conjunctions") | listed("joints") for word in original.words)
    return len(original.links) + joined + (1 if original.links else CLAIMS_A_UNIT)


def _added(rewording: Rewording) -> Iterator[str]:
    original, most = rewording.original, most_claims(rewording.original)
    if rewording.statements and not original.content:
        yield "These words state nothing, so they cannot stand for a step."
    elif len(rewording.claims) - rewording.idle > most:
        yield f"These words make at most {most} claims, counting each link of a chain. Add none."


def _items(expr: Expr) -> list[Expr]:
    """A list, as in "a, b" or "the (i, j) entry", is no formula of its own."""
    if not (isinstance(expr, Node) and expr.head is Head.TUPLE):
        return [expr]
    only_letters = all(isinstance(item, Name) for item in expr.args)
    return list(expr.args) if only_letters or not expr.word else [expr]


def _bare(expr: Expr) -> Expr:
    """Without brackets, which the tree makes needless."""
    if not isinstance(expr, Node) or not any(_is_group(part) for part in walk(expr)):
        return expr
    if _is_group(expr):
        return _bare(expr.args[0])
    return Node(expr.head, tuple(map(_bare, expr.args)), expr.word)


def _without_indices(expr: Expr) -> Expr:
    if not isinstance(expr, Node):
        return expr
    if expr.head is Head.SUBSCRIPT:
        return expr.args[0]
    return Node(expr.head, tuple(map(_without_indices, expr.args)), expr.word)


def _is_group(expr: Expr) -> bool:
    return isinstance(expr, Node) and expr.head is Head.GROUP
