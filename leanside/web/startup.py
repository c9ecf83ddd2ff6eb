"""Sets Django up for a site. Modules that use the database can be imported only afterwards."""

import sqlite3
from contextlib import closing
from pathlib import Path
from typing import cast

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import Error as DatabaseError
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from leanside.errors import InputError, SetupError
from leanside.web.settings import for_site
from leanside.web.site import Site


def start(site: Site, *, migrate: bool = True) -> None:
    """Without `migrate`, the database must be up to date already."""
    settings.configure(**for_site(site))
    try:
        django.setup()
        with site.lock():
            update_database(migrate)
    except (DatabaseError, ImproperlyConfigured) as error:
        raise SetupError(f"Could not open the database: {error}") from error


def current_site() -> Site:
    return cast(Site, getattr(settings, "LEANSIDE_SITE"))  # noqa: B009 (not a fixed setting)


def update_database(migrate: bool) -> None:
    """The migrations that a database has had are its format version."""
    loader = MigrationLoader(connection)
    known, applied = set(loader.disk_migrations), set(loader.applied_migrations)
    if any(app == "web" for app, _ in applied - known):
        raise SetupError("The database was written by a newer LeanSide. Upgrade LeanSide.")
    if known - applied:
        if not migrate:
            raise SetupError("The database is not up to date. Run `leanside admin migrate` first.")
        call_command("migrate", verbosity=0, skip_checks=True)


def back_up(file: Path) -> None:
    if connection.vendor != "sqlite":
        raise InputError("Back a PostgreSQL database up with pg_dump.")
    connection.ensure_connection()
    try:
        file.touch(mode=0o600, exist_ok=False)
        with closing(sqlite3.connect(file)) as copy:
            connection.connection.backup(copy)
    except (OSError, sqlite3.Error) as error:
        raise InputError(f"Could not write {file}: {error}.") from error
