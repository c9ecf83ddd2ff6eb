import pytest

from leanside.lean import Pool
from leanside.settings import Settings


@pytest.fixture(scope="session")
def pool():
    """Real Lean, with stored answers off so that every test asks it."""
    with Pool(Settings(cache=False)) as shared:
        yield shared
