"""Relations that are part formula and part words, for the grammar's meanings to call."""

from fractions import Fraction
from functools import reduce
from itertools import pairwise

from leanside.preprocess.binders import for_all, indices_of, named, qualified, subjects_of
from leanside.preprocess.clause import phrase, require
from leanside.preprocess.phrases import HOLE, fill, grouped, inverse, one_of, owned_by_first, shape
from leanside.preprocess.trees import (
    args_of,
    conjunction,
    conjuncts,
    equation_sides,
    free_letters,
    is_application,
    is_letter,
    is_said,
    listing,
    members,
    mentions,
    node,
    related,
    said,
    sides,
    starting_with,
    word_of,
)
from leanside.proof.expr import (
    BLANK,
    Expr,
    Head,
    Name,
    Node,
    Number,
    has_head,
    rewritten,
    substituted,
    walk,
)


@phrase
def compared(chain: Expr) -> Expr:
    """The things that a chain compares, as a list."""
    require(has_head(chain, Head.CHAIN) and not isinstance(sides(chain)[-1], Number))
    return node(Head.TUPLE, *sides(chain))


@phrase
def left_of(relation: Expr) -> Expr:
    subjects = [subject for part in conjuncts(relation) for subject in subjects_of(part)]
    if subjects:
        return listing(subjects)
    require(has_head(relation, Head.CHAIN))
    return sides(relation)[0]


@phrase
def continued(left: Expr, chain: Expr) -> Expr:
    return starting_with(left, chain)


@phrase
def joined(first: Expr, chain: Expr) -> Expr:
    """One chain from two, where the second starts at the end of the first."""
    require(has_head(first, Head.CHAIN) and has_head(chain, Head.CHAIN))
    return node(Head.CHAIN, *args_of(first), *args_of(starting_with(sides(first)[-1], chain)))


@phrase
def first_side(chain: Expr) -> Expr:
    require(has_head(chain, Head.CHAIN))
    return sides(chain)[0]


@phrase
def ends_equal(inequality: Expr) -> Expr:
    """The "equality" of "a ≤ b, with equality iff …"."""
    require(has_head(inequality, Head.CHAIN))
    return related(sides(inequality)[0], "=", sides(inequality)[-1])


@phrase
def denies_zero(statement: Expr) -> Expr:
    require(any(word_of(part) in ("≠", "nonzero") for part in walk(statement)))
    return statement


@phrase
def successive(*written: Expr) -> Expr:
    """The "k → k + 1" that heads an induction step."""
    is_arrow = has_head(written[0], Head.CHAIN) and word_of(args_of(written[0])[0]) == "→"
    ends = sides(written[0]) if is_arrow else written
    require(len(ends) == 2 and free_letters(ends[0]) == free_letters(ends[1]))
    return BLANK


@phrase
def definition_in(equation: Expr) -> Expr:
    """An equation that gives a letter outright, so that "be the projection" only names it."""
    require(equation_sides(equation))
    return equation


@phrase
def values_tried(*equations: Expr) -> Expr:
    """ "for a = 1 and b = 2" is one case, and "for n = 0 and n = 1" is two."""
    letters = {sides(equation)[0] for equation in equations}
    return one_of(*equations) if len(letters) == 1 else conjunction(equations)


@phrase
def shared(*parts: Expr) -> Expr:
    """ "a, b ∈ ℤ": the last part is a relation, which holds of the terms before it too."""
    *terms, chain = parts
    if has_head(chain, Head.MAPS):
        function, *spaces = args_of(chain)
        require(all(map(is_letter, terms)))
        return conjunction(mapping(each, *spaces) for each in (*terms, function))
    require(has_head(chain, Head.CHAIN))
    # In "for all u, m ∣ ua", the relation is no condition on u and m.
    require(not (word_of(args_of(chain)[0]) == "∣" and mentions(sides(chain)[-1], terms)))
    subject = listing([*terms, sides(chain)[0]])
    return conjunction(starting_with(thing, chain) for thing in members(subject))


@phrase
def or_values(chain: Expr, *values: Expr) -> Expr:
    """ "x = 0 or 1". A modulus after the last value covers them all."""
    require(has_head(chain, Head.CHAIN) and len(args_of(chain)) == 1)
    link = args_of(chain)[0]
    left, right, *modulus = args_of(link)
    options = [option for value in (right, *values) for option in members(value)]
    if has_head(options[-1], Head.MODULO) and word_of(link) in "≡=":
        options[-1], *modulus = args_of(options[-1])
    relation = "≡" if modulus and word_of(link) == "=" else word_of(link)
    require(relation not in "≠∉∤≢")
    return one_of(*(related(left, relation, option, *modulus) for option in options))


@phrase
def modulo(statement: Expr, modulus: Expr) -> Expr:
    def congruent(part: Expr) -> Expr:
        if has_head(part, Head.LINK) and word_of(part) in "≡=" and len(args_of(part)) == 2:
            return Node(Head.LINK, (*args_of(part), modulus), "≡", part.span)
        return part

    changed = rewritten(statement, congruent)
    require(
        any(has_head(part, Head.LINK) and args_of(part)[2:] == (modulus,) for part in walk(changed))
    )
    return changed


@phrase
def form_of(form: Expr, *qualifiers: Expr) -> Expr:
    if not qualifiers:
        return one_of(*(said("#form", HOLE, each) for each in members(form)))
    return qualified(one_of(*(related(HOLE, "=", each) for each in members(form))), *qualifiers)


@phrase
def image_of(argument: Expr, *function: Expr) -> Expr:
    """f(x). A function that is not named is the one last spoken of."""
    applied = function[0] if function else said("the_function")
    if has_head(applied, Head.COMPOSE):
        applied = node(Head.GROUP, applied, word="()")
    return node(Head.JUXTAPOSE, applied, node(Head.GROUP, argument, word="()"))


@phrase
def a_set(term: Expr) -> Expr:
    """A term that is written in capitals, as sets are and functions are not."""
    require(all(letter[0].isupper() for letter in free_letters(term)))
    return term


@phrase
def preimage_of(values: Expr, *function: Expr) -> Expr:
    inverted, argument = args_of(image_of(values, *function))
    return node(Head.JUXTAPOSE, inverse(inverted), argument)


@phrase
def mapping(function: Expr, *spaces: Expr) -> Expr:
    """ "from X to Y", or "on X"."""
    return node(Head.MAPS, function, spaces[0], spaces[-1])


@phrase
def standard(vector: Expr) -> Expr:
    require(has_head(vector, Head.SUBSCRIPT) and args_of(vector)[0] == Name("e"))
    return vector


@phrase
def congruent_to(first: Expr, *others: Expr) -> Expr:
    require(has_head((first, *others)[-1], Head.MODULO))
    return or_values(related(HOLE, "≡", first), *others)


@phrase
def sum_of(*terms: Expr) -> Expr:
    return reduce(lambda a, b: node(Head.ADD, a, b), owned_by_first(terms))


@phrase
def entry(matrix: Expr, *places: Expr) -> Expr:
    indices = args_of(places[0]) if has_head(places[0], Head.TUPLE) else places
    whole = matrix if isinstance(matrix, Name) else node(Head.GROUP, matrix, word="()")
    return node(Head.SUBSCRIPT, whole, *indices)


@phrase
def all_ones(*entries: Expr) -> Expr:
    require(all(isinstance(value, Number) and value.value == 1 for value in entries))
    return Name("𝟏")


@phrase
def closed_into(member: Expr, outcome: Expr, *results: Expr) -> Expr:
    """ "sums and products of integers are integers": the results are terms in s and t."""
    letters = [Name("#s"), Name("#t")]
    divisors = [args_of(result)[1] for result in results if has_head(result, Head.DIVIDE)]
    nonzero = (said("nonzero", divisor) for divisor in divisors)
    binder = conjunction([named(*letters), fill(listing(letters), member), *nonzero])
    return for_all(binder, fill(listing(results), outcome))


@phrase
def piecewise(equation: Expr, condition: Expr, otherwise: Expr) -> Expr:
    left, value = equation_sides(equation) or (BLANK, BLANK)
    if has_head(otherwise, Head.CHAIN):
        require(sides(otherwise)[0] == left)
        otherwise = sides(otherwise)[-1]
    cases = node(Head.PIECEWISE, value, condition, otherwise, BLANK)
    return conjunction(related(side, "=", cases) for side in sides(equation)[:-1])


@phrase
def alike(*statements: Expr) -> Expr:
    """What "suppose A, B" supposes, unless B spells A out, as in "n is odd, n = 2k + 1"."""
    for before, statement in pairwise(map(_unqualified, statements)):
        require(
            not equation_sides(statement)
            or (equation_sides(before) and len(args_of(statement)) == 1)
            or _is_declaration(before)
            or _is_gcd(statement)
        )
    return conjunction(statements)


def _unqualified(statement: Expr) -> Expr:
    last = (conjuncts(statement) or [BLANK])[-1]
    if is_said(last, "#where", "#for") or has_head(last, Head.EXISTS):
        return _unqualified(
            args_of(last)[-1 if has_head(last, Head.EXISTS) and args_of(last)[-1] != BLANK else 0]
        )
    return last


def _is_declaration(statement: Expr) -> bool:
    return has_head(statement, Head.CHAIN) and bool(subjects_of(statement))


def _is_gcd(equation: Expr) -> bool:
    return word_of(sides(equation)[0]) == "gcd"


@phrase
def linked(sign: Expr, right: Expr, *rest: Expr) -> Expr:
    """ "≤ the trace of A = 0": a sign, a side in words, and perhaps more of the chain."""
    first: Expr = related(HOLE, word_of(args_of(sign)[0]), right)
    return reduce(joined, rest, first)


@phrase
def parts_of_fraction(fraction: Expr) -> Expr:
    require(has_head(fraction, Head.DIVIDE))
    return listing(args_of(fraction))


def unknowns_of(equation: Expr) -> list[Expr]:
    """Its x, y and z, or else its only letter."""
    letters = sorted(free_letters(equation))
    unknown = [letter for letter in letters if letter in ("x", "y", "z")]
    require(unknown or len(letters) == 1)
    return [Name(letter) for letter in unknown or letters]


@phrase
def unknowns(equation: Expr, predicate: Expr) -> Expr:
    """The binder of an equation's solutions of some kind."""
    names = unknowns_of(equation)
    return conjunction([named(*names), fill(listing(names), predicate)])


@phrase
def index_in(term: Expr) -> Expr:
    """The one letter in a term's subscripts."""
    indices = indices_of(term)
    require(len(indices) == 1)
    return indices[0]


@phrase
def largest(term: Expr) -> Expr:
    """ "the largest of the |xᵢ|", or of |x₁|, …, |xₙ|."""
    if has_head(term, Head.TUPLE):
        return node(Head.FUNCTION, *args_of(term), word="max")
    return node(Head.BIG, index_in(term), BLANK, term, word="max")


@phrase
def last_side(chain: Expr) -> Expr:
    return sides(chain)[-1]


@phrase
def remainder_of(term: Expr) -> Expr:
    require(has_head(term, Head.MODULO))
    return term


@phrase
def defined_by(equation: Expr) -> Expr:
    """The f of "f(x) = …", or the aₙ of "aₙ = …"."""
    left = sides(equation)[0]
    return args_of(left)[0] if is_application(left) else left


@phrase
def product_shape(*factors: Expr) -> Expr:
    """ "(n × m) times (m × n)", said of a matrix. The inner sizes must be written alike."""
    sizes = [args_of(shape(factor))[1:] for factor in factors]
    require(all(left[-1] == right[0] for left, right in pairwise(sizes)))
    return said("matrix", HOLE, sizes[0][0], sizes[-1][-1])


@phrase
def half_line(interval: Expr) -> Expr:
    """[0, ∞) or (0, ∞)."""
    require(args_of(interval) == (Number(Fraction(0)), Name("∞")))
    return BLANK


@phrase
def zeros(*numbers: Expr) -> Expr:
    require(all(isinstance(number, Number) and number.value == 0 for number in numbers))
    return BLANK


@phrase
def congruent_to_one_of(modulus: Expr, *values: Expr) -> Expr:
    return one_of(*(related(HOLE, "≡", value, modulus) for value in values))


@phrase
def unit_at(equation: Expr) -> Expr:
    """The vector of "xₖ = 1 and all other entries 0"."""
    left, right = sides(equation)[0], sides(equation)[-1]
    require(has_head(left, Head.SUBSCRIPT))
    all_ones(right)
    return said("standard_basis", args_of(left)[1])


@phrase
def tends(value: Expr, variable: Expr) -> Expr:
    """ "x² → 9 as x → 3"."""
    require(all([word_of(link) for link in args_of(part)] == ["→"] for part in (value, variable)))
    term, limit = sides(value)
    return related(node(Head.BIG, variable, BLANK, grouped(term), word="lim"), "=", limit)


@phrase
def dotted(statements: Expr) -> Expr:
    """ "P(1), …, P(k)": the statement for each number from the first to the last."""
    items = [item for item in args_of(statements) if not has_head(item, Head.ELLIPSIS)]
    require(1 < len(items) < len(args_of(statements)) and all(map(is_application, items)))
    (name, first), (_, last), index = args_of(items[0]), args_of(items[-1]), Name("#index")
    bounds = [said("integer", index), related(first, "≤", index), related(index, "≤", last)]
    instance = node(Head.JUXTAPOSE, name, node(Head.GROUP, index, word="()"))
    return for_all(conjunction([named(index), *bounds]), instance)


@phrase
def with_hole(letter: Expr, term: Expr) -> Expr:
    return substituted(term, letter, HOLE)


@phrase
def at_a_number(predication: Expr) -> Expr:
    require(len(free_letters(predication)) == 1)
    return predication


@phrase
def with_vec(*parts: Expr) -> Expr:
    """Statements that come with an account of `vec`. Each uses it, on any letter that follows."""
    statements = [part for part in parts if not isinstance(part, Name)]
    for statement in statements:
        stacked = [args_of(part)[0] for part in walk(statement) if word_of(part) == "vec"]
        require(stacked and all(part in stacked for part in parts if isinstance(part, Name)))
    return conjunction(statements)
