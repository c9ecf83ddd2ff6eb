"""`leanside cache`: show or clear what LeanSide has stored on this machine."""

from typing import Annotated

import typer

app = typer.Typer(help="Show or clear what LeanSide has stored on this machine.")


@app.callback(invoke_without_command=True)
def _show_by_default(context: typer.Context) -> None:
    if context.invoked_subcommand is None:
        show()


@app.command()
def show() -> None:
    """Show what is stored, and its size."""
    from leanside.lean.storage import Storage, size_of
    from leanside.settings import Settings

    storage = Storage(Settings().cache_dir)
    print(storage.root)
    for label, size in {
        "Lean toolchain": size_of(storage.toolchain) + size_of(storage.downloads),
        "Built library and worker": size_of(storage.builds),
        "Stored answers": size_of(storage.results),
    }.items():
        print(f"  {label:<26}{size / 1e6:>9,.1f} MB")


@app.command()
def clear(
    results: Annotated[
        bool, typer.Option("--results", help="Remove only the stored answers.")
    ] = False,
    everything: Annotated[
        bool, typer.Option("--all", help="Also remove the Lean that LeanSide installed.")
    ] = False,
) -> None:
    """Remove the stored answers and the builds. They are made again when needed."""
    from leanside.errors import InputError
    from leanside.lean.storage import Storage, remove_unused, size_of
    from leanside.settings import Settings

    if results and everything:
        raise InputError("Give --results or --all, not both.")
    storage = Storage(Settings().cache_dir)
    with storage.exclusive():
        folders = [storage.results]
        if not results:
            folders += storage.builds.glob("*")
        if everything:
            folders += [storage.toolchain, storage.downloads]
        before = sum(map(size_of, folders))
        kept = remove_unused(folders)
        print(f"Freed {(before - sum(map(size_of, folders))) / 1e6:,.1f} MB.")
    for folder in kept:
        print(f"Kept {folder}, which a running program is using.")
