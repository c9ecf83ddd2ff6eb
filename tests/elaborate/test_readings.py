from functools import cache

import pytest

from leanside.lean import Request
from leanside.notation.to_lean import closed
from leanside.proof.terms import TRUE, for_all, free_variables, implies
from tests.elaborate.readings import FILES, read_file

each_file = pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)


@cache
def readings(path):
    return [each for each in read_file(path) if each.found is not None]


@each_file
def test_sentences_mean_what_the_file_says(path):
    found = {(each.source, each.found) for each in readings(path) if each.found != each.expected}
    assert not found


@each_file
def test_lean_accepts_every_meaning_as_a_statement(path, pool):
    for each in readings(path):
        for term in each.terms:
            statement = closed(for_all(free_variables(term), implies([term], TRUE)))
            reply = pool.check(Request(statement, "intros\nexact True.intro"))
            assert reply.proved, (each.source, reply)
