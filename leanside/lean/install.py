"""Installing conda-forge's Lean, with the C compiler that it needs, into a folder of our own."""

import platform
import shutil

from leanside.errors import SetupError
from leanside.lean.storage import COMPLETE, Storage, announce, size_of

LEAN_SERIES = "4.33"

ELAN_ADVICE = (
    f"You can install Lean yourself with elan (`elan toolchain install {LEAN_SERIES}.0`), or set "
    "LEANSIDE_LEAN to a folder that holds it. On Windows, run LeanSide under WSL."
)

# The unpacked toolchain takes 3.7 GB, and the builds that follow some hundreds of megabytes.
_NEEDED_GB = 5


def obstacle_to_install(storage: Storage) -> str | None:
    """What is bound to make an install fail, found before anything is downloaded."""
    if platform.system() == "Windows":
        return f"conda-forge has no Lean for Windows. {ELAN_ADVICE}"
    if " " in str(storage.root):
        return (
            f"Lean's C compiler cannot work in {storage.root}, because the path has a space. "
            "Set LEANSIDE_CACHE_DIR to a folder without one."
        )
    if storage.free_gb + size_of(storage.downloads) / 1e9 < _NEEDED_GB:
        return (
            f"Installing Lean needs {_NEEDED_GB} GB in {storage.root}, and "
            f"{storage.free_gb:.1f} GB is free. "
            "Make room, or set LEANSIDE_CACHE_DIR to a folder on another disk."
        )
    return None


def install_lean(storage: Storage) -> None:
    """Install the newest patch release. The caller holds the lock on the cache folder."""
    import asyncio

    # An interrupted install starts from an empty folder, but keeps the packages that it fetched.
    shutil.rmtree(storage.toolchain, ignore_errors=True)
    if obstacle := obstacle_to_install(storage):
        raise SetupError(obstacle)
    try:
        asyncio.run(_install(storage))
    except Exception as error:  # py-rattler's exceptions have no common base.
        raise SetupError(
            f"Could not install Lean {LEAN_SERIES} from conda-forge: {str(error).strip()}\n"
            f"If the network was down, run the command again. {ELAN_ADVICE}"
        ) from error
    (storage.toolchain / COMPLETE).touch()
    shutil.rmtree(storage.downloads, ignore_errors=True)


async def _install(storage: Storage) -> None:
    import rattler

    announce(f"Lean {LEAN_SERIES} was not found on this machine. Looking it up on conda-forge...")
    packages = await rattler.solve(
        ["conda-forge"],
        [f"lean4 {LEAN_SERIES}.*"],
        gateway=rattler.Gateway(cache_dir=storage.downloads / "index"),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    megabytes = sum(package.size or 0 for package in packages) / 1e6
    announce(
        f"Installing Lean in {storage.toolchain}: {megabytes:.0f} MB to download, "
        "about 4 GB on disk. This is done once."
    )
    await rattler.install(
        packages, storage.toolchain, cache_dir=storage.downloads / "packages", show_progress=True
    )
