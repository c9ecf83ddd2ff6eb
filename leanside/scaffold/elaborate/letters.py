"""Letters, with and without subscripts: variables, constants, entries and members of families."""

from dataclasses import replace
from itertools import pairwise

from leanside.notation.notions import bound, build
from leanside.proof.expr import Expr, Head, Name, Node, Number, has_head, names_in, walk
from leanside.proof.span import Span
from leanside.proof.terms import (
    INT,
    PROP,
    REAL,
    Arrow,
    Carrier,
    Lambda,
    Matrix,
    Num,
    SetOf,
    Term,
    Type,
    Var,
    integer,
)
from leanside.scaffold.elaborate import conventions
from leanside.scaffold.elaborate.coercion import as_integer, described, shape_of
from leanside.scaffold.elaborate.context import Context, Rule
from leanside.scaffold.elaborate.errors import Unclear
from leanside.scaffold.elaborate.inference import Certainty, Revised
from leanside.scaffold.elaborate.ranges import ONE, Range, gap, shift
from leanside.scaffold.elaborate.spaces import space_of
from leanside.scaffold.elaborate.syntax import number, numbered_letter, said_words, stands_alone

_VECTOR_FAMILIES = frozenset("uvwq")
_CONSTANTS = frozenset("𝟏𝟙𝟎")
STANDARD_WORDS = {"e": "standard_basis", "I": "identity"}
_IDENTITY_MARKS = (Name("I"), Name("i"), Name("id"), number(1))
_TWO_DIGITS = range(11, 100)


def name(ctx: Context, expr: Name, want: Type | None) -> Term:
    letter = expr.text
    if carrier := ctx.universe(letter):
        return build("universe", type=SetOf(carrier))
    if ctx.is_free(letter) and (constant := _constant(ctx, expr, want)):
        return constant
    if ctx.is_free(letter) and (marked := _primed(ctx, expr)):
        return ctx.term(marked, want)
    if not letter[0].isalpha() or (letter == "π" and ctx.is_free(letter)):
        raise Unclear(f"LeanSide cannot work with {letter} here.", expr.span)
    var = ctx.letter(letter)
    value = ctx.env.values.get(var, var)
    return _gathered(ctx, var, value, expr) or value


def _gathered(ctx: Context, var: Var, value: Term, expr: Name) -> Term | None:
    """After "let yᵢ = |xᵢ|", a y without a subscript is the vector of those numbers."""
    is_numbers = isinstance(value, Lambda) and value.type == Arrow(INT, REAL)
    if not (is_numbers and var in ctx.env.families and ctx.env.shapes):
        return None
    assert isinstance(value, Lambda)
    if not stands_alone(expr.text, ctx.whole):
        return None
    entries = Lambda(value.var, Lambda(bound("j", INT, value.body, value.var), value.body))
    return build("of_entries", entries, type=ctx.new_shape((expr.text, "gathered"), vector=True))


def _primed(ctx: Context, expr: Name) -> Expr | None:
    """A' that was never introduced is the transpose or the complement of A."""
    owner = ctx.env.lookup(expr.text.removesuffix("'")) if expr.text.endswith("'") else None
    if owner is None or not isinstance(owner.type, Matrix | SetOf):
        return None
    ctx.guessed = True
    head = Head.TRANSPOSE if isinstance(owner.type, Matrix) else Head.COMPLEMENT
    return Node(head, (Name(owner.name, expr.span),), span=expr.span)


def _constant(ctx: Context, expr: Name, want: Type | None) -> Term | None:
    key = (expr, expr.span)
    match expr.text:
        case "I" if not isinstance(want, SetOf):
            size = ctx.new_shape(key, vector=True).rows
            return build("identity", type=Matrix(size, size))
        case "𝟏" | "𝟙":
            return build("ones", type=ctx.new_shape(key, vector=True))
        case "𝟎":
            return integer(0)
        case "O" if isinstance(want, Matrix):
            return integer(0)
        case "U" | "𝒰" | "Ω" if isinstance(want, SetOf) and (
            isinstance(element := conventions.element_type(ctx.env), Carrier)
        ):
            return build("universe", type=SetOf(element))
        case "∅":
            usual = SetOf(conventions.element_type(ctx.env) or conventions.EVERYTHING)
            return build("empty", type=want if isinstance(want, SetOf) else usual)
    space = space_of(ctx, expr, plain_letters=isinstance(want, SetOf))
    return space.as_set() if space else None


def introduced_letter(ctx: Context, expr: Expr) -> str:
    """The letter that `x`, `x_1`, `c_i`, `P(n)` or `v_1, …, v_n` introduces."""
    match expr:
        case Name(letter):
            return letter
        case Node(Head.SUBSCRIPT, (Name(letter), *_)):
            own = numbered_letter(expr)
            return own if own and not _is_family(ctx, letter) else _family_name(ctx, letter)
        case Node(Head.BIG, (_, _, item)) | Node(
            Head.JUXTAPOSE | Head.GROUP | Head.MAPS, (item, *_)
        ):
            return introduced_letter(ctx, item)
    raise Unclear("Only a letter can be introduced here.", expr.span)


def is_spoken_for(ctx: Context, expr: Expr) -> bool:
    """Whether a name means what it always does, though it is being introduced: 𝟏, e_i, v_1."""
    match expr:
        case Name(letter) if letter in _CONSTANTS:
            return True
        case Node(Head.SUBSCRIPT, (Name(letter), Number())) if owner := ctx.env.lookup(letter):
            if owner in ctx.env.families:
                return True
    letter = introduced_letter(ctx, expr)
    return not ctx.env.lookup(letter) and STANDARD_WORDS.get(letter) in said_words(ctx.whole)


def _is_family(ctx: Context, letter: str) -> bool:
    own = _family_name(ctx, letter)
    foreseen = isinstance(ctx.env.foreseen.get(own), Arrow | Matrix)
    return foreseen or letter in indexed_letters(ctx.whole) or ctx.lookup(own) in ctx.env.families


def _family_name(ctx: Context, letter: str) -> str:
    """In a_n → a there are two variables. The sequence is called `a_`."""
    apart = letter + "_"
    if ctx.lookup(apart) or apart in ctx.env.foreseen or apart in ctx.fresh:
        return apart
    if letter not in indexed_letters(ctx.whole):
        return letter
    if (known := ctx.env.lookup(letter)) and letter not in ctx.fresh:
        return letter if isinstance(known.type, Matrix | Arrow) else apart
    has_limit = not said_words(ctx.whole).isdisjoint({"lim", "→", "converges"})
    return apart if has_limit and stands_alone(letter, ctx.whole) else letter


def indexed_letters(expr: Expr) -> set[str]:
    """The letters that carry a subscript other than a number."""
    return {
        part.args[0].text
        for part in walk(expr)
        if isinstance(part, Node) and part.head == Head.SUBSCRIPT
        if isinstance(part.args[0], Name) and not numbered_letter(part)
    }


def _subscript(ctx: Context, node: Node, want: Type | None) -> Term:
    base, *indices = node.args
    if space := space_of(ctx, node, plain_letters=isinstance(want, SetOf)):
        return space.as_set()
    if isinstance(want, Arrow) and base in _IDENTITY_MARKS:
        return identity_function(want)
    if isinstance(base, Name) and base.text not in ctx.quoted:
        if found := _own_letter(ctx, node, base.text) or _standard(ctx, node, base.text):
            return found
        owner = _subscripted(ctx, base, indices)
    else:
        owner = ctx.term(base)
    return indexed(ctx, owner, indices, node.span)


def identity_function(type_: Arrow) -> Term:
    x = Var("x", type_.domain)
    return Lambda(x, x)


def _own_letter(ctx: Context, node: Node, letter: str) -> Term | None:
    own = numbered_letter(node)
    if own is None:
        return None
    owner = ctx.lookup(letter)
    is_family = _is_family(ctx, letter)
    if own in ctx.bound or own in ctx.fresh or (ctx.lookup(own) and not is_family):
        return name(ctx, Name(own, node.span), None)
    if owner is None and letter in ctx.fresh:
        owner = ctx.letter(letter)
    if isinstance(node.args[1], Number):
        if is_family or (owner and isinstance(owner.type, Matrix)):
            return None
        if owner is None and (_is_standard(ctx, letter) or _is_cell(ctx, node, letter)):
            return None
    return name(ctx, Name(own, node.span), None)


def _is_standard(ctx: Context, letter: str) -> bool:
    return letter in {"e", "I", "δ"} and ctx.is_free(letter) and bool(ctx.env.shapes)


def _standard(ctx: Context, node: Node, letter: str) -> Term | None:
    """e_i, I_n and δ_ij."""
    if not (_is_standard(ctx, letter) or (letter == "I" and ctx.is_free(letter))):
        return None
    written = _split(node.args[1:]) if letter == "δ" else node.args[1:]
    match letter, [as_integer(ctx, ctx.term(index), index.span) for index in written]:
        case "e", [index]:
            return build("basis", index, type=ctx.new_shape((node, node.span), vector=True))
        case "I", [size]:
            return build("identity", type=Matrix(size, size))
        case "δ", [i, j]:
            return build("ite", build("eq", i, j), ONE, integer(0))
    return None


def _capital(ctx: Context, letter: str) -> Term | None:
    """The matrix A whose entries are written a_ij."""
    capital = letter.upper()
    if capital == letter or not (ctx.lookup(capital) or capital in names_in(ctx.whole)):
        return None
    var = ctx.lookup(capital)
    if var and not isinstance(var.type, Matrix) and not ctx.is_open(var):
        return None
    return name(ctx, Name(capital), None)


def _has_columns(ctx: Context, letter: str) -> bool:
    """Whether a_i may be a column of A. A λ_i or σ_i never is."""
    owner = ctx.env.lookup(letter.upper()) if letter.isascii() else None
    about_rows = "row" in said_words(ctx.whole)
    is_matrix = owner is not None and isinstance(owner.type, Matrix)
    return is_matrix and not about_rows and not _is_coefficient(ctx, letter)


def _is_coefficient(ctx: Context, letter: str) -> bool:
    """Whether a_i stands before a vector v_i, as no column could."""
    products = (p for p in walk(ctx.whole) if isinstance(p, Node) and p.head == Head.JUXTAPOSE)
    for pair in (pair for product in products for pair in pairwise(product.args)):
        match pair:
            case Node(Head.SUBSCRIPT, (Name(first), _)), Node(Head.SUBSCRIPT, (Name(second), _)):
                match ctx.env.lookup(second):
                    case Var(_, Arrow(_, Matrix())) if first == letter:
                        return True
    return False


def _is_cell(ctx: Context, node: Node, letter: str) -> bool:
    """Whether a_12 is an entry of A, or a_1 a column."""
    double = len(_split(node.args[1:])) == 2
    return bool((double or _has_columns(ctx, letter)) and _capital(ctx, letter))


def _subscripted(ctx: Context, base: Name, indices: list[Expr]) -> Term:
    """What a letter with a subscript stands for; its type is inferred if it is new."""
    letter, double = base.text, len(_split(indices)) == 2
    known = ctx.lookup(letter)
    indexable = known is not None and isinstance(known.type, Matrix | Arrow)
    may_be_entry = letter not in ctx.fresh and not indexable and letter not in ctx.bound
    may_be_column = known is None and _has_columns(ctx, letter)
    capital = _capital(ctx, letter) if may_be_entry and (double or may_be_column) else None
    term = capital or name(ctx, replace(base, text=_family_name(ctx, letter)), None)
    if ctx.is_open(term, Certainty.NOTATION) and isinstance(term, Var):
        ctx.need(term, _indexable_type(ctx, term, indices), Certainty.NOTATION)
    if isinstance(term, Var) and isinstance(term.type, Arrow):
        number_from(ctx, term, _first_index(ctx, letter))
    return term


def number_from(ctx: Context, sequence: Var, first: int) -> None:
    """Note that a sequence has a term with this index."""
    low, high = ctx.env.families.get(sequence, Range())
    if high is None and (not isinstance(low, Num) or first < low.value):
        families = {**ctx.env.families, sequence: Range(integer(first))}
        ctx.env = replace(ctx.env, families=families)


def _indexable_type(ctx: Context, var: Var, indices: list[Expr]) -> Type:
    key, split = ctx.keys[var], _split(indices)
    if len(split) == 2 and (len(indices) == 2 or all(isinstance(i, Name) for i in split)):
        return ctx.new_shape(key, vector=False)
    expected = conventions.expected_binder(ctx.env, var.name)
    claimed_of_vectors = expected is not None and isinstance(expected.var.type, Matrix)
    if ctx.env.shapes and (claimed_of_vectors or stands_alone(var.name, ctx.whole)):
        return ctx.new_shape(key, vector=True)
    if ctx.env.shapes and var.name in _VECTOR_FAMILIES:
        return Arrow(INT, ctx.new_shape(key, vector=True))
    sets = var.name.isupper() and conventions.element_type(ctx.env)
    return Arrow(INT, SetOf(sets) if sets else REAL)


def _first_index(ctx: Context, letter: str) -> int:
    zeroth = f"{letter}_0"
    starts_at_zero = ctx.lookup(zeroth) or zeroth in map(numbered_letter, walk(ctx.whole))
    return 0 if starts_at_zero else 1


def _split(indices: tuple[Expr, ...] | list[Expr]) -> list[Expr]:
    """The two indices in `A_{ij}`, `A_{12}` or `A_{i,j}`."""
    match indices:
        case [Node(Head.JUXTAPOSE | Head.TUPLE, (first, second))]:
            return [first, second]
        case [Node(Head.GROUP, inner)]:
            return _split(inner)
        case [Number(value)] if value in _TWO_DIGITS:
            return [number(digit) for digit in divmod(int(value), 10)]
    return list(indices)


def indexed(ctx: Context, owner: Term, written: list[Expr], span: Span) -> Term:
    """An entry, a column or a member of a family."""
    is_vector = isinstance(owner.type, Matrix) and ONE in (owner.type.rows, owner.type.columns)
    if (isinstance(owner.type, Matrix) and not is_vector) or (
        len(written) == 1 and has_head(written[0], Head.TUPLE)
    ):
        written = _split(written)
    match owner.type, written:
        case (Matrix(), [Name("•"), fixed]) | (Matrix(), [fixed, Name("•")]):
            line = "row" if fixed is written[0] else "column"
            return build(line, owner, as_integer(ctx, ctx.term(fixed), fixed.span))
    indices = [as_integer(ctx, ctx.term(index), index.span) for index in written]
    match owner.type, indices:
        case Arrow(domain, codomain), [index] if domain == INT and codomain != PROP:
            return build("apply", owner, index)
        case Arrow(domain, Matrix()), [index, place] if domain == INT:
            return build("entry", build("apply", owner, index), place, ONE)
        case Matrix(rows, columns), [index] if is_vector:
            if columns == ONE:
                return build("entry", owner, _position(ctx, index, rows), ONE)
            return build("entry", owner, ONE, _position(ctx, index, columns))
        case Matrix(), [index]:
            if ctx.is_open(owner):
                ctx.inference.equate(shape_of(owner).columns, ONE)
            ctx.guessed = True
            return build("column", owner, _position(ctx, index, shape_of(owner).columns))
        case Matrix(rows, columns), [i, j]:
            return build("entry", owner, _position(ctx, i, rows), _position(ctx, j, columns))
    raise Unclear(f"{described(owner)}, so this subscript has no meaning.", span)


def _position(ctx: Context, index: Term, size: Term) -> Term:
    """Where a problem numbers its families from 0 to n − 1, entries are numbered so too."""
    from_zero = Range(integer(0), shift(size, -1))
    if ctx.inference.counts_from_one or from_zero not in ctx.env.families.values():
        return index
    if gap(index, size) == 0 or _runs_up_to(ctx.whole, size):
        ctx.inference.counts_from_one = True
        raise Revised
    ctx.guessed = True
    return shift(index, 1)


def _runs_up_to(expr: Expr, size: Term) -> bool:
    return isinstance(size, Var) and any(
        isinstance(part, Node) and part.head == Head.BIG and part.args[1] == Name(size.name)
        for part in walk(expr)
    )


RULES: dict[Head, Rule] = {Head.SUBSCRIPT: _subscript}
