"""The web app: a student's proof desk, and a server for a whole class.

    start(Site(data_dir=Path("leanside-data")))    # from leanside.web.startup
    Server(site, "127.0.0.1", 8000).run()          # from leanside.web.server

`pages/` and `api/` answer requests and are thin. The rules are in the modules beside this one:
`access` (who may see what), `disclosure` (what a mode gives away), `work` and `grades`. Nothing
slow happens in a request: it becomes a job in `queue/`, and only workers run Lean.
"""
