"""`leanside worker`: check proofs for a class's server, from any machine."""

from leanside.errors import SetupError


def worker() -> None:
    """Check proofs for a server on PostgreSQL and Redis.

    Set LEANSIDE_DATABASE_URL and LEANSIDE_BROKER_URL as the server has them.
    """
    from leanside.lean.build import ensure_build
    from leanside.settings import Settings
    from leanside.web.site import Site
    from leanside.web.startup import start

    site, settings = Site(class_mode=True), Settings()
    if not site.broker_url:
        raise SetupError(
            "Set LEANSIDE_DATABASE_URL and LEANSIDE_BROKER_URL. "
            "On one machine, `leanside serve` has workers of its own."
        )
    start(site, migrate=False)
    from leanside.web.queue.broker import run_workers

    ensure_build(settings)
    print(f"Checking up to {settings.workers} proofs at once. Ctrl-C stops it.", flush=True)
    run_workers(settings.workers)
