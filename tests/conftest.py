import os

import pytest

from leanside.lean import Pool
from leanside.settings import Settings

# A developer's own model is never asked.
os.environ["LEANSIDE_ENGINE"] = "builtin"


@pytest.fixture(scope="session")
def pool():
    """Real Lean, with stored answers off so that every test asks it."""
    with Pool(Settings(cache=False)) as shared:
        yield shared


@pytest.fixture(scope="session")
def checker():
    """The whole pipeline, with stored answers off."""
    from leanside import Checker

    with Checker(Settings(cache=False)) as shared:
        yield shared


@pytest.fixture(autouse=True)
def _faults_surface(request, monkeypatch):
    """A check survives a fault in a search. A test of the pipeline must not."""
    if "checker" in request.fixturenames:
        monkeypatch.setenv("LEANSIDE_DEBUG", "1")


def pytest_sessionfinish(session):
    """In CI everything is installed, so a skip can only hide a fault."""
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("CI") and reporter and reporter.stats.get("skipped"):
        reporter.write_line("\nTests may not be skipped in CI.")
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
