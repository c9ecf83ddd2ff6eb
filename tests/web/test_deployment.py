"""The commands, as real processes: on one machine, and on PostgreSQL and Redis."""

import os
import shutil
import signal
import socket
import sqlite3
import subprocess
import tempfile
from contextlib import ExitStack, closing, suppress
from pathlib import Path

import psutil
import psycopg
import pytest

from tests.web.processes import (
    PASSWORD,
    Visitor,
    environment,
    leanside,
    open_course,
    run,
    running,
    serving,
    sign_up,
    wait_for,
)
from tests.web.school import BEGUN, RIGHT, WRONG


def program(name):
    debian = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin")), reverse=True)
    found = shutil.which(name, path=os.pathsep.join([os.environ["PATH"], *debian]))
    return found or pytest.skip(f"{name} is not installed")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@pytest.fixture
def postgres():
    initdb, server, port = program("initdb"), program("postgres"), free_port()
    url = f"postgresql://leanside@127.0.0.1:{port}/postgres"

    def connect():
        with suppress(psycopg.OperationalError):
            return psycopg.connect(url, autocommit=True)

    with tempfile.TemporaryDirectory() as folder:
        options = {"cwd": folder}
        if os.geteuid() == 0:  # which PostgreSQL refuses to run as
            shutil.chown(folder, options.setdefault("user", "nobody"))
        setup = [initdb, "-D", "data", "-U", "leanside", "-A", "trust", "-E", "UTF8", "--no-sync"]
        subprocess.run(setup, check=True, capture_output=True, **options)
        command = [server, "-D", "data", "-h", "127.0.0.1", "-p", str(port), "-k", "", "-F"]
        with running(command, signal.SIGQUIT, **options), wait_for(connect) as connection:
            yield url, connection


def redis(port, folder):
    command = [program("redis-server"), "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    return running(command, cwd=folder, stdout=subprocess.DEVNULL)


def test_every_submission_gets_one_result_though_a_worker_and_redis_die(postgres, tmp_path):
    (database_url, database), port = postgres, free_port()
    urls = {"database_url": database_url, "broker_url": f"redis://127.0.0.1:{port}/0"}
    env = environment(tmp_path, lease_seconds=6, **urls)

    def ask(query):
        return database.execute(query).fetchall()

    with ExitStack() as stack:
        broker = stack.enter_context(redis(port, tmp_path))
        server = stack.enter_context(serving(env, "--class"))
        instructor, code = open_course(server.url, env, "odd-square")
        students = [sign_up(server.url, code, f"student{n}") for n in (1, 2, 3, 4)]
        sheets = [student.api("POST", "/sheets", task=1)["id"] for student in students]

        def submit(n, cells):
            students[n].api("POST", f"/sheets/{sheets[n]}/submissions", cells=cells)

        submit(0, RIGHT)
        doomed = stack.enter_context(running(leanside("worker"), env=env))
        wait_for(lambda: ask("SELECT 1 FROM web_job WHERE state = 'running'"), pause=0.01)
        os.killpg(doomed.pid, signal.SIGSTOP)  # so that it is this worker's job that is in hand
        submit(1, WRONG)
        stack.enter_context(running(leanside("worker"), env=env))
        wait_for(lambda: ask("SELECT 1 FROM web_job WHERE id = 2 AND state <> 'waiting'"))
        os.killpg(doomed.pid, signal.SIGKILL)

        broker.kill()
        broker.wait()
        submit(2, BEGUN)
        assert instructor.get("/healthz").json()["status"] == "no-broker"
        stack.enter_context(redis(port, tmp_path))
        submit(3, RIGHT)
        wait_for(lambda: not ask("SELECT 1 FROM web_job WHERE state IN ('waiting', 'running')"))

        assert ask("SELECT state, tries > 1 FROM web_job ORDER BY id LIMIT 1") == [("done", True)]
        results = ask(
            "SELECT verdict FROM web_grade JOIN web_attempt ON attempt_id = web_attempt.id "
            "ORDER BY submission_id"
        )
        assert results == [("complete",), ("flawed",), ("incomplete",), ("complete",)]
        assert instructor.get("/healthz").status_code == 200

        # The queries that differ most between databases.
        instructor.form("/assignments/1/regrade/", do="changed")
        instructor.form("/members/2/erase/")
        for page in ("/assignments/1/", "/assignments/1/grades.csv", "/courses/1/attempts.jsonl"):
            instructor.get(page).raise_for_status()
        assert (
            ask("SELECT count(*) FROM web_job") == ask("SELECT count(*) FROM web_grade") == [(3,)]
        )


def test_a_submission_is_checked_after_the_server_is_killed(tmp_path):
    env = environment(tmp_path, lease_seconds=3)
    with serving(env, "--class") as server:
        _, code = open_course(server.url, env, "odd-square")
        student = sign_up(server.url, code, "student1")
        sheet = student.api("POST", "/sheets", task=1)["id"]
        os.killpg(server.pid, signal.SIGSTOP)
        server.send_signal(signal.SIGCONT)  # its worker stays stopped, so the check cannot end
        attempt = student.api("POST", f"/sheets/{sheet}/submissions", cells=RIGHT)["attempt"]

    with serving(env, "--class") as server:
        student = Visitor(server.url)
        student.form("/login/", username="student1", password=PASSWORD)
        assert wait_for(lambda: student.api("GET", f"/attempts/{attempt}")["verdict"]) == "complete"

        run(env, "admin", "backup", str(tmp_path / "copy")).check_returncode()
        with closing(sqlite3.connect(tmp_path / "copy")) as copy:
            assert copy.execute("SELECT points FROM web_grade").fetchall() == [(5,)]

        family = psutil.Process(server.pid).children(recursive=True)
        server.terminate()
        assert server.wait() == 0
        wait_for(lambda: not any(map(is_alive, family)))


def test_accounts_are_looked_after_from_the_command_line(tmp_path):
    def admin(*arguments, typed=""):
        return run(environment(tmp_path), "admin", *arguments, typed=typed)

    def passwords():
        with closing(sqlite3.connect(tmp_path / "leanside.sqlite3")) as database:
            return database.execute("SELECT password FROM web_user").fetchall()

    admin("add-instructor", "instructor1", typed=PASSWORD).check_returncode()
    before = passwords()
    assert "too short" in admin("password", "instructor1", typed="x").stderr
    assert passwords() == before
    admin("password", "instructor1", typed=PASSWORD + "8").check_returncode()
    assert passwords() != before
    admin("delete-user", "instructor1", "--yes").check_returncode()
    assert passwords() == []


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE


def test_local_mode_needs_no_log_in_and_is_closed_to_other_sites(tmp_path):
    with serving(environment(tmp_path)) as server:
        you, body = Visitor(server.url), {"exercise": "odd-square"}
        assert you.api("POST", "/sheets", **body)["mode"] == "practice"

        token = {"X-CSRFToken": you.cookies["leanside_csrf"]}
        for headers in ({}, token | {"Origin": "http://127.0.0.1:1"}):
            assert you.post("/api/v1/sheets", json=body, headers=headers).status_code == 403
            assert (
                you.post("/courses/new/", data={"title": "x"}, headers=headers).status_code == 403
            )
        assert you.get("/api/v1/sheets/1", headers={"Host": "rebound.invalid"}).status_code == 400
        assert you.get("/").headers["X-Frame-Options"] == "DENY"


def test_behind_an_https_proxy_cookies_are_secure_and_forms_work(tmp_path):
    port, site = free_port(), "https://proofs.invalid"
    command = leanside("serve", "--class", f"--port={port}", f"--url={site}")
    forwarded = {"Host": "proofs.invalid", "X-Forwarded-Proto": "https", "Origin": site}
    with running(command, env=environment(tmp_path)) as server:
        assert site in server.stdout.readline()
        proxy = Visitor(f"http://127.0.0.1:{port}")
        page = proxy.get("/login/", headers=forwarded)
        assert "Secure" in page.headers["Set-Cookie"]
        assert "max-age" in page.headers["Strict-Transport-Security"]
        token = page.cookies["leanside_csrf"]
        headers = forwarded | {"Cookie": f"leanside_csrf={token}", "X-CSRFToken": token}
        assert proxy.post("/login/", headers=headers).status_code == 200


@pytest.mark.parametrize(
    ("arguments", "settings", "status", "words"),
    [
        (["serve", "--url=https://proofs.invalid"], {}, 2, "Add --class"),
        (["serve"], {"database_url": "mysql://127.0.0.1/x"}, 3, "postgresql://"),
        (["worker"], {}, 3, "LEANSIDE_BROKER_URL"),
    ],
)
def test_a_wrong_set_up_is_refused_in_words(tmp_path, arguments, settings, status, words):
    refused = run(environment(tmp_path, **settings), *arguments)
    assert (refused.returncode, words in refused.stderr) == (status, True)
