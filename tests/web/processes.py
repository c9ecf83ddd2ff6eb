"""Real servers on loopback, for the tests and for bench/web.py."""

import os
import re
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx

ROOT = Path(__file__).parents[2]
PASSWORD = "correct-horse-7"
PATIENCE = 100  # seconds; this only keeps a broken run from hanging

_OWN_SETTINGS = ("LEANSIDE_DATABASE_URL", "LEANSIDE_BROKER_URL", "LEANSIDE_URL")


def environment(folder, **settings):
    inherited = {name: value for name, value in os.environ.items() if name not in _OWN_SETTINGS}
    own = {"data_dir": folder, "workers": 1, "cache": "off"} | settings
    return inherited | {f"LEANSIDE_{name.upper()}": str(value) for name, value in own.items()}


def leanside(*arguments):
    return [sys.executable, "-m", "leanside", *arguments]


def run(env, *arguments, typed=""):
    options = {"env": env, "cwd": ROOT, "input": typed, "capture_output": True, "text": True}
    return subprocess.run(leanside(*arguments), timeout=PATIENCE, **options)


@contextmanager
def running(command, stop=signal.SIGKILL, **options):
    """In a process group of its own, which does not outlive the block."""
    options = {"cwd": ROOT, "stdout": subprocess.PIPE, "text": True} | options
    with subprocess.Popen(command, start_new_session=True, **options) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, stop)


@contextmanager
def serving(env, *options):
    """The server's process, with its address as `url`."""
    with running(leanside("serve", "--port=0", "--no-browser", *options), env=env) as server:
        server.url = re.search(r"http://\S+(?=/)", server.stdout.readline())[0]
        yield server


def wait_for(condition, pause=0.1):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(pause)
    return found


class Visitor(httpx.Client):
    """Someone with a browser's cookies, but no browser."""

    def __init__(self, url):
        options = {"timeout": PATIENCE, "follow_redirects": True, "trust_env": False}
        super().__init__(base_url=url, verify=False, **options)  # plain HTTP: skip loading CAs
        self.get("/login/")

    def send_with_token(self, method, path, **options):
        token = {"X-CSRFToken": self.cookies["leanside_csrf"]}
        return self.request(method, path, headers=token, **options).raise_for_status()

    def form(self, path, **fields):
        return self.send_with_token("POST", path, data=fields)

    def api(self, method, path, **body):
        return self.send_with_token(method, f"/api/v1{path}", json=body or None).json()


def open_course(url, env, *exercises):
    """A new server's first course, with one published homework. Returns its instructor and code."""
    run(env, "admin", "add-instructor", "instructor1", typed=PASSWORD).check_returncode()
    instructor = Visitor(url)
    instructor.form("/login/", username="instructor1", password=PASSWORD)
    page = instructor.form("/courses/new/", title="Proofs")
    instructor.form("/courses/1/problems/library/", exercise=exercises)
    fields = {"title": "Week 1", "mode": "homework", "time_zone": "UTC", "published": "on"}
    problems = [*range(1, len(exercises) + 1)]
    instructor.form("/courses/1/assignments/new/", problems=problems, **fields)
    return instructor, re.search(r'id="join-code">(\w+)', page.text)[1]


def sign_up(url, code, username):
    student = Visitor(url)
    student.form("/signup/", code=code, username=username, password1=PASSWORD, password2=PASSWORD)
    return student
