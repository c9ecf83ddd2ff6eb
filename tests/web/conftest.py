"""Django is started once, in class mode on SQLite, before the tests import any model."""

import atexit
import shutil
import tempfile
from pathlib import Path

import pytest
from django.conf import settings
from django.core.cache import cache
from django.core.management import call_command

from leanside.web.site import Site
from leanside.web.startup import start

_DATA = Path(tempfile.mkdtemp(prefix="leanside-web-"))
atexit.register(shutil.rmtree, _DATA)
start(
    Site(class_mode=True, data_dir=_DATA, url="http://testserver", database_url="", broker_url="")
)
settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]


@pytest.fixture
def school(checker):
    """An empty database, and then one course with its people."""
    from tests.web.school import School

    call_command("flush", interactive=False, verbosity=0, inhibit_post_migrate=True)
    cache.clear()
    return School(checker)
