"""`leanside serve`: the web app, for one person or for a class."""

import signal
import webbrowser
from pathlib import Path
from typing import Annotated

import typer

from leanside.errors import InputError


def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    browser: Annotated[bool, typer.Option(help="Open the app in your browser.")] = True,
    courses: Annotated[
        list[Path] | None,
        typer.Option("--course", metavar="DIR", help="A course folder that all may practise on."),
    ] = None,
    class_mode: Annotated[
        bool, typer.Option("--class", help="Serve a class: everybody logs in.")
    ] = False,
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="Where to listen. Beyond loopback needs --class.")
    ] = "127.0.0.1",
    url: Annotated[
        str,
        typer.Option("--url", metavar="URL", envvar="LEANSIDE_URL", help="The class's address."),
    ] = "",
    proxy: Annotated[
        str, typer.Option(metavar="ADDRESS", help="The proxy that provides HTTPS for --url.")
    ] = "127.0.0.1",
) -> None:
    """Open the web app. With nothing set it is for you alone, on this machine."""
    from leanside.web.site import LOOPBACK, Site
    from leanside.web.startup import start

    if not class_mode and (host not in LOOPBACK or url):
        raise InputError("Without log-in, only this machine may be served. Add --class.")
    if host not in LOOPBACK and not url:
        raise InputError("Give --url, the address that the class will type into its browsers.")
    site = Site(class_mode=class_mode, url=url, courses=tuple(courses or ()))
    start(site)
    from leanside.web import library
    from leanside.web.server import Server

    library.exercises()  # a course folder that is amiss is reported now, not on a page
    server = Server(site, host, port, proxy)
    address = url or f"http://{f'[{host}]' if ':' in host else host}:{server.port}/"
    print(f"LeanSide is at {address}\nIts data is in {site.data_dir}. Ctrl-C stops it.", flush=True)
    if browser and not class_mode:
        webbrowser.open(address)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    server.run()
