import pytest

from leanside import Checker
from tests.cli.conftest import leanside  # noqa: F401
from tests.scripted import Server, failure, task_of

SILENT = {
    "References": {"references": [], "questions": []},
    "Actions": {"segments": []},
    "Units": {"segments": []},
    "Wordings": {"units": []},
    "Statement": {"statement": None},
    "Tactics": {"tactics": None},
    "Explanations": {"errors": []},
}


@pytest.fixture(scope="session")
def server():
    with Server() as running:
        yield running


@pytest.fixture(scope="session")
def aided(server, tmp_path_factory):
    with Checker(server.settings(tmp_path_factory.mktemp("model"), workers=1)) as checker:
        yield checker


@pytest.fixture
def model(server):
    """`model(Tactics=…)` sets the reply for a schema; a list gives one for each attempt."""

    def script(**replies):
        def answer(request):
            task = task_of(request)
            reply = (SILENT | replies).get(task, failure(400))
            attempt = sum(task_of(each) == task for each in server.requests)
            return reply[min(attempt, len(reply)) - 1] if isinstance(reply, list) else reply

        server.requests.clear()
        server.script = answer
        return server.requests

    return script
