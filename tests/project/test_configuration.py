import stat
import subprocess
import sys

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command

from factcheck.configuration import check_environment
from factcheck.database_setup import prepare
from factcheck.home import generated_key, make_home
from tests.installation import ROOT, Installation


@pytest.mark.parametrize(
    ("setting", "value", "name"),
    [
        ("PROVIDERS", ["library", "bing"], "PROVIDERS"),
        ("ALLOW_NETWORKS", ["intranet"], "ALLOW_NETWORKS"),
        ("PUBLIC_URL", "desk.example.org", "URL"),
        ("PUBLIC_URL", "https://example.org/desk", "URL"),
        ("SEARXNG_URL", "localhost:8080", "SEARXNG_URL"),
        ("CELERY_BROKER_URL", "localhost", "BROKER_URL"),
        ("SECRET_KEY", "secret", "SECRET_KEY"),
    ],
)
def test_a_setting_that_cannot_work_is_named_with_its_remedy(settings, setting, value, name):
    setattr(settings, setting, value)
    [error] = check_environment()
    assert error.msg.startswith(f"FACTCHECK_{name} ")
    assert error.hint


def test_the_data_folder_and_its_key_are_private_and_stay(tmp_path):
    home = make_home(str(tmp_path / "new" / "home"))
    assert generated_key(home) == generated_key(home)
    assert [stat.S_IMODE(path.stat().st_mode) for path in (home, *home.iterdir())] == [0o700, 0o600]


def test_a_process_with_another_key_is_refused(db, settings):
    prepare()
    settings.SECRET_KEY = "the key that a second machine generated"
    with pytest.raises(ImproperlyConfigured, match="FACTCHECK_SECRET_KEY"):
        prepare()


def test_production_settings_pass_the_deployment_checks(tmp_path):
    desk = Installation(tmp_path, URL="https://desk.example.org")
    assert "no issues" in desk.run("check", "--deploy", "--fail-level", "WARNING").stdout


def test_help_loads_no_framework():
    script = "import sys, factcheck.cli as cli; cli.main(); sys.exit('django' in sys.modules)"
    subprocess.run([sys.executable, "-c", script, "--help"], check=True, cwd=ROOT)


def test_the_migrations_match_the_models(db):
    call_command("makemigrations", "--check", "--dry-run")


@pytest.mark.parametrize("name", ["DATABASE_URL", "LOG_LEVEL", "TIME_ZONE", "WORKER_THREADS"])
def test_a_value_that_cannot_be_read_gets_one_line(tmp_path, name):
    refusal = Installation(tmp_path).run("check", check=False, **{name: "my secret"}).stderr
    assert refusal.startswith(f"factcheck: FACTCHECK_{name} cannot be understood.")
    assert refusal.count("\n") == 1


def test_nothing_is_imported_from_the_current_folder(tmp_path):
    script = "import sys, factcheck.celery; print(*sys.path, sep='\\n')"
    assert str(tmp_path) not in Installation(tmp_path).shell(script).splitlines()


def test_the_web_process_starts_without_the_heavy_libraries(tmp_path):
    script = "import sys, factcheck.urls; print(*{'onnxruntime', 'sklearn'} & {*sys.modules})"
    assert Installation(tmp_path).shell(script).split() == []


@pytest.mark.parametrize("command", ["audit verify", "backup desk.zip", "dashboard"])
def test_a_short_command_imports_no_screen_and_no_heavy_library(tmp_path, command):
    heavy = {"factcheck.urls", "bs4", "onnxruntime", "scipy", "sklearn"}
    script = (
        f"import sys; sys.path.insert(0, {str(ROOT)!r}); import factcheck.cli as cli; cli.main(); "
        f"print('!', *{heavy} & {{*sys.modules}})"
    )
    desk = Installation(tmp_path, command=[sys.executable, "-c", script])
    assert desk.run(*command.split()).stdout.splitlines()[-1] == "!"


def test_a_short_command_still_refuses_a_setting_that_cannot_work(tmp_path):
    refusal = Installation(tmp_path).run("audit", "verify", check=False, PROVIDERS="bing")
    assert (refusal.returncode, "FACTCHECK_PROVIDERS names 'bing'" in refusal.stderr) == (1, True)
