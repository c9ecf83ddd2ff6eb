"""A crew keeps order, uses several processes, and loses only the job that kills one."""

import os
from operator import attrgetter

from leanside import Checker, Settings
from leanside.crew import Crew
from tests.jobs import double_or_die


def test_results_come_in_order_and_a_death_costs_one_job():
    with Crew(Checker, Settings(workers=2)) as crew:
        results = list(crew.map(double_or_die, [1, 2, None, *range(3, 50)], lost=lambda _: None))
    assert results[2] is None
    del results[2]
    assert list(map(attrgetter("value"), results)) == [2 * n for n in range(1, 50)]
    assert os.getpid() not in set(map(attrgetter("process"), results))


def test_no_jobs_start_no_process():
    with Crew(Checker, Settings()) as crew:
        assert list(crew.map(double_or_die, [], lost=lambda _: None)) == []
