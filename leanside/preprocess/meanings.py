"""Work out the meaning that the grammar gives a wording, after its `=>`.

A meaning is written like a Python expression. A slot's name is what it matched, `_` is the subject
of a predicate and `__` all of its subjects at once. Arithmetic, comparisons, `in`, `and`, `or` and
`not` build formulas. `x_` is the letter x, and `s_` and `t_` are letters that are not in use.
A name in capitals is a `Cue` or a `Topic`. In a call, the name is

- a `Move`, which makes a clause of the statements, cues, topic and evidence that it is given;
- a `Head`, which makes that node, with a string argument as its word;
- a function marked `@phrase`, or one of those in `_SPECIAL` below;
- or else a notion said in words: `even(_)`.
"""

import ast
from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction

from leanside.notation.reader import parse_formula
from leanside.preprocess import laws, relations  # noqa: F401  (they register phrases)
from leanside.preprocess.clause import PHRASES, Clause, Item, require
from leanside.preprocess.phrases import GROUP_HOLE, HOLE, grouped
from leanside.preprocess.trees import conjunction, is_node, related, word_of
from leanside.proof.expr import BLANK, Expr, Head, Name, Node, Number, rewritten
from leanside.proof.span import NOWHERE, Span
from leanside.proof.units import Cue, Evidence, Move, Topic

Items = tuple[Item, ...]
Slots = Sequence[tuple[str, Items]]

CONSTANTS: dict[str, Item] = {
    **Topic.__members__,
    **Cue.__members__,
    "_": HOLE,
    "__": GROUP_HOLE,
    "BLANK": BLANK,
}

_OPERATIONS = {
    ast.Add: Head.ADD,
    ast.Sub: Head.SUBTRACT,
    ast.Mult: Head.MULTIPLY,
    ast.Div: Head.DIVIDE,
    ast.Pow: Head.POWER,
}
_RELATIONS = {
    ast.Eq: "=",
    ast.NotEq: "≠",
    ast.Lt: "<",
    ast.LtE: "≤",
    ast.Gt: ">",
    ast.GtE: "≥",
    ast.In: "∈",
    ast.NotIn: "∉",
}
_NAMELESS = {"s_": "#s", "t_": "#t"}  # they get letters that are not in use
_LONGEST_CITED_RANGE = 50


def meaning_of(meaning: ast.expr | None, slots: Slots, span: Span) -> Items:
    if meaning is None:
        return tuple(item for _, items in slots for item in items)
    return tuple(_placed(item, span) for item in _evaluate(meaning, slots, span))


def _placed(item: Item, span: Span) -> Item:
    """A phrase spans all of its words, including those that left no trace in its meaning."""
    if isinstance(item, Node) and item.span != span and item not in (BLANK, HOLE):
        return Node(item.head, item.args, item.word, span)
    return item


def _evaluate(tree: ast.expr, slots: Slots, span: Span) -> Items:
    def each(trees: Sequence[ast.expr]) -> Items:
        return tuple(item for inner in trees for item in _evaluate(inner, slots, span))

    def exactly(count: int, trees: Sequence[ast.expr]) -> tuple[Expr, ...]:
        operands = _formulas(each(trees))
        require(len(operands) == count)
        return operands

    match tree:
        case ast.Name(name) if name in CONSTANTS:
            return (CONSTANTS[name],)
        case ast.Name(name) if name.endswith("_"):
            return (Name(_NAMELESS.get(name, name[:-1]), span),)
        case ast.Name(name):
            return tuple(item for slot, items in slots if slot == name for item in items)
        case ast.Call(ast.Name(name), arguments):
            return _call(name, each(arguments), span)
        case ast.Tuple(parts):
            return each(parts)
        case ast.Constant(int(value)):
            return (Number(Fraction(value), span),)
        case ast.Constant(str(text)):
            return (text,)
        case ast.BinOp(left, operator, right):
            operands = map(grouped, exactly(2, [left, right]))
            return (Node(_OPERATIONS[type(operator)], tuple(operands), span=span),)
        case ast.Compare(left, [operator], [right]):
            first, second = exactly(2, [left, right])
            return (_placed(related(first, _RELATIONS[type(operator)], second), span),)
        case ast.BoolOp(operator, parts):
            return _call("all_of" if isinstance(operator, ast.And) else "one_of", each(parts), span)
        case ast.UnaryOp(ast.Not(), operand):
            return (Node(Head.NOT, tuple(exactly(1, [operand])), span=span),)
    raise ValueError(f"the grammar has a meaning of no known form: {ast.unparse(tree)}")


def _call(name: str, items: Items, span: Span) -> Items:
    if name in PHRASES:
        built = PHRASES[name](*_formulas(items))
        return (_placed(built, span) if built.span == NOWHERE else built,)
    if name in _SPECIAL:
        return _SPECIAL[name](items, span)
    if name in Move.__members__:
        return (_clause(Move[name], items, span),)
    if name in Head.__members__:
        return (Node(Head[name], _formulas(items), _word(items), span),)
    return (Node(Head.SAID, _formulas(items), name, span),)


def _formulas(items: Items) -> tuple[Expr, ...]:
    return tuple(item for item in items if is_node(item))


def _word(items: Items) -> str:
    return next((item for item in items if type(item) is str), "")


def _clause(move: Move, items: Items, span: Span) -> Clause:
    formulas = _formulas(items)
    stated = conjunction(formulas) if len(formulas) != 1 else formulas[0]
    return Clause(
        move,
        span,
        consequent=None if stated == BLANK else stated,
        evidence=tuple(item for item in items if isinstance(item, Evidence)),
        cues=frozenset(item for item in items if isinstance(item, Cue)),
        label=_word(items),
        topic=next((item for item in items if isinstance(item, Topic)), None),
        reasons=tuple(item for item in items if isinstance(item, Clause)),
    )


def _by(items: Items, span: Span) -> Items:
    """`by("am_gm")`: a reason that only names something."""
    return (Evidence(_word(items), span),)


def _cite(items: Items, span: Span) -> Items:
    """`cite(NUMBER)`: lines by their labels, their numbers, or a range such as 1-3."""
    labels = []
    for cited in _formulas(items):
        match cited:
            case Node(Head.REFERENCE, _, label):
                labels.append(label)
            case Number(number):
                labels.append(f"({number})")
            case Node(Head.SUBTRACT, (Number(first), Number(last))):
                require(0 < last - first < _LONGEST_CITED_RANGE)
                labels += [f"({number})" for number in range(int(first), int(last) + 1)]
            case _:
                require(False)
    return tuple(Evidence(label, span) for label in labels)


def _also(items: Items, _: Span) -> Items:
    """`also(rule)`: what the words say besides their formulas, such as reasons and cues."""
    return tuple(item for item in items if not is_node(item))


def _mark(items: Items, span: Span) -> Items:
    """`mark("where", statement)`: something that a later step settles."""
    return (Node(Head.SAID, _formulas(items), f"#{_word(items)}", span),)


def _ref(items: Items, span: Span) -> Items:
    return (Node(Head.REFERENCE, (), _word(items), span),)


def _letter(items: Items, span: Span) -> Items:
    return (Name(_word(items), span),)


def _relation(items: Items, span: Span) -> Items:
    """`relation("⊆", _, term)`: a relation that Python cannot spell."""
    left, *rest = _formulas(items)
    return (_placed(related(left, _word(items), *rest), span),)


def _stated(items: Items, span: Span) -> Items:
    """`stated("∀ s ∈ ℝ: s² ≥ 0")`: a formula, as if it stood in the place of the words."""
    return (rewritten(parse_formula(_word(items)), lambda part: replace(part, span=span)),)


def _label(items: Items, _: Span) -> Items:
    """`label(PART_LABEL)`: the text of a label, by which a clause can be cited."""
    return tuple(word_of(each) for each in _formulas(items))


_SPECIAL: dict[str, Callable[[Items, Span], Items]] = {
    "by": _by,
    "cite": _cite,
    "also": _also,
    "mark": _mark,
    "ref": _ref,
    "letter": _letter,
    "relation": _relation,
    "stated": _stated,
    "label": _label,
}
