"""`leanside admin`: what is done to a class's server from its own machine."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from leanside.errors import InputError

if TYPE_CHECKING:
    from leanside.web.models import User

app = typer.Typer(no_args_is_help=True, help="Look after the web app's accounts and data.")

UserName = Annotated[str, typer.Argument(metavar="USER", help="The account's user name.")]


@app.command()
def migrate() -> None:
    """Bring the database up to this version's format. `leanside serve` does so too."""
    _open_database()
    print("The database is up to date.")


@app.command()
def add_instructor(username: UserName) -> None:
    """Let an account start courses. If it is new, its password is asked for, or read from stdin."""
    _open_database()
    from leanside.web import accounts
    from leanside.web.models import User

    user = User.objects.filter(username__iexact=username).first()
    if user is None:
        user = User(username=username)
        accounts.set_password(user, _new_password())
    user.teaches = True
    user.save()
    print(f"{user.username} can log in and start courses.")


@app.command()
def password(username: UserName) -> None:
    """Give an account a new password. It is asked for, or read from stdin."""
    _open_database()
    from leanside.web import accounts

    user = _account(username)
    accounts.set_password(user, _new_password())
    user.save()
    print(f"{user.username} has a new password, and is logged out everywhere.")


@app.command()
def delete_user(
    username: UserName,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
) -> None:
    """Delete an account with all its work and grades, in every course."""
    _open_database()
    from leanside.web import accounts

    user = _account(username)
    if not yes:
        typer.confirm(f"Delete {user.username} and all their work, for good?", abort=True)
    accounts.erase_account(user)
    print(f"{user.username} is deleted.")


@app.command()
def import_course(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A course folder.")],
    into: Annotated[str, typer.Option(metavar="CODE", help="The join code of the course.")],
) -> None:
    """Copy a folder's problems into a course. Those with the same id get a new revision."""
    _open_database()
    from leanside.web import accounts, authoring

    count = authoring.import_folder(accounts.course_with_code(into), folder)
    print(f"Problems imported: {count}. Students see one only in a published assignment.")


@app.command()
def backup(file: Annotated[Path, typer.Argument(help="Where the copy goes.")]) -> None:
    """Copy the SQLite database, safely even while the server runs."""
    _open_database()
    from leanside.web.startup import back_up

    back_up(file)
    print(f"Wrote {file}.")


def _open_database() -> None:
    from leanside.web.site import Site
    from leanside.web.startup import start

    start(Site(class_mode=True))


def _account(username: str) -> "User":
    from leanside.web.models import User

    if user := User.objects.filter(username__iexact=username).first():
        return user
    raise InputError(f"There is no account {username!r}.")


def _new_password() -> str:
    if sys.stdin.isatty():
        return str(typer.prompt("Password", hide_input=True, confirmation_prompt=True))
    return sys.stdin.readline().rstrip("\r\n")
