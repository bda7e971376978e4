"""The package serves the example outside the checkout, with nothing but its own dependencies.

They are not pinned here, so pip takes the newest that each range allows, as it does for a user.
"""

import re
import subprocess
import sys
from http.cookiejar import CookieJar
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import pytest

from tests.conftest import PASSWORD
from tests.installation import ROOT, Installation
from tests.survival.conftest import Script

pytestmark = pytest.mark.slow


def run(*command):
    subprocess.run(list(map(str, command)), check=True)


@pytest.fixture(scope="module")
def venv(tmp_path_factory):
    folder = tmp_path_factory.mktemp("venv")
    run(sys.executable, "-m", "venv", folder)
    return folder / "bin"


@pytest.fixture(params=["wheel", "git"])
def command(request, venv, tmp_path):
    package = f"git+{ROOT.as_uri()}"
    if request.param == "wheel":
        run(sys.executable, "-m", "build", "--outdir", tmp_path / "dist", ROOT)
        [package] = (tmp_path / "dist").glob("*.whl")
    run(venv / "pip", "install", "--quiet", package)
    yield [venv / "factcheck"]
    run(venv / "pip", "uninstall", "--quiet", "--yes", "factcheck-desk")


def test_the_installed_command_serves_the_example(command, tmp_path):
    opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(CookieJar()))

    def get(url):
        with opener.open(url, timeout=90) as response:
            return response.read().decode(errors="replace")

    def post(page, url, **fields):
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', page)[1]
        form = urlencode({"csrfmiddlewaretoken": token, **fields}).encode()
        with opener.open(url, form, timeout=90) as response:
            return response.url

    with Installation(tmp_path / "elsewhere", command=command) as desk:
        desk.serve()
        link = desk.first_run_link
        admin = {"username": "ana", "password1": PASSWORD, "password2": PASSWORD}
        post(get(link), link, languages="en", **admin)
        home = get(desk.url)
        assets = re.findall(r'"(/static/[^"]+)"', home)
        assert len(assets) > 3
        assert all(get(desk.url + asset) for asset in assets)

        check_id = post(home, f"{desk.url}/checks/example/").split("/")[-2]
        [claim] = Script(desk, "admin").finish(check_id)["claims"]
        assert claim["verdict"]["label"] == "refuted"
        desk.run("audit", "verify")

        english = re.search(r'class="skip"[^>]*>([^<]+)', home)[1]
        for catalogue in ROOT.glob("locale/*/LC_MESSAGES/django.po"):
            opener.addheaders = [("Accept-Language", catalogue.parts[-3])]
            assert english not in get(desk.url)
