import copy
import pickle
import weakref
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from fractions import Fraction

from leanside.proof.terms import INT, REAL, Lambda, Matrix, Num, Var, integer, prop, subterms


def statement(name="A"):
    matrix = Var(name, Matrix(Var("m", INT), integer(2)))
    return prop("forall", Lambda(matrix, prop("eq", matrix, matrix)))


def test_equal_terms_are_one_object_however_they_are_made():
    term = statement()
    assert statement() is term
    assert pickle.loads(pickle.dumps(term)) is term
    assert copy.deepcopy(term) is term
    assert replace(Var("x", REAL), serial=1) is Var("x", REAL, 1)
    assert Num(2, INT) is Num(Fraction(4, 2), INT)


def test_terms_that_differ_stay_apart():
    terms = [Num(1, INT), Num(1, REAL), Num(Fraction(1, 2), REAL), Var("x", INT), Var("x", INT, 1)]
    assert len(set(terms)) == len(terms)
    assert isinstance(terms[0].value, Fraction)


def test_a_term_that_nobody_uses_is_let_go():
    reference = weakref.ref(statement("unused"))
    assert reference() is None


def test_threads_agree_on_the_one_object():
    with ThreadPoolExecutor(4) as threads:
        made = list(threads.map(lambda _: [statement(f"B{n}") for n in range(500)], range(4)))
    assert all(each == made[0] for each in made)


def test_subterms_come_parents_first_and_left_to_right():
    x, y = Var("x", INT), Var("y", INT)
    whole = prop("and", less := prop("lt", x, y), more := prop("lt", y, x))
    assert list(subterms(whole)) == [whole, less, x, y, more, y, x]
