import pytest

from leanside.lean.storage import COMPLETE


@pytest.fixture
def cache(monkeypatch, tmp_path):
    monkeypatch.setenv("LEANSIDE_CACHE_DIR", str(tmp_path))
    for folder in ("lean", "builds-v1/LeanSide-0", "results-v1"):
        (tmp_path / folder).mkdir(parents=True)
        (tmp_path / folder / COMPLETE).write_bytes(bytes(2_000_000))
    return tmp_path


def test_doctor_proves_a_lemma(leanside, pool):
    pool.prepare()
    run = leanside("doctor")
    assert run.status == 0
    assert "Trial proof   accepted" in run.out


def test_doctor_says_how_to_get_lean_and_changes_nothing(leanside, monkeypatch, tmp_path):
    for variable in ("LEANSIDE_CACHE_DIR", "PATH", "ELAN_HOME"):
        monkeypatch.setenv(variable, str(tmp_path))
    monkeypatch.delenv("LEANSIDE_LEAN", raising=False)
    monkeypatch.setenv("LEANSIDE_AUTO_INSTALL", "off")
    run = leanside("doctor")
    assert run.status == 3
    assert "elan toolchain install 4.33.0" in run.out
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(("variable", "value"), [("WORKERS", "0"), ("CACHE", "perhaps")])
def test_a_bad_setting_is_named(leanside, monkeypatch, variable, value):
    monkeypatch.setenv(f"LEANSIDE_{variable}", value)
    run = leanside("doctor")
    assert run.status == 3
    assert run.err.startswith(f"leanside: LEANSIDE_{variable} must be")


@pytest.mark.usefixtures("cache")
def test_cache_shows_sizes(leanside):
    assert leanside("cache").out.count("2.0 MB") == 3


@pytest.mark.parametrize(("options", "left"), [(["--results"], 2), ([], 1), (["--all"], 0)])
def test_cache_clears_what_was_asked(leanside, cache, options, left):
    assert leanside("cache", "clear", *options).out == f"Freed {6 - 2 * left}.0 MB.\n"
    assert len(list(cache.rglob(COMPLETE))) == left


def test_cache_keeps_a_build_in_use(leanside, cache, monkeypatch):
    monkeypatch.chdir(cache / "builds-v1/LeanSide-0")
    assert "Kept" in leanside("cache", "clear").out
    assert (cache / "builds-v1/LeanSide-0" / COMPLETE).exists()
