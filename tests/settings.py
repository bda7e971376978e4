"""The product's settings, in a data folder of the test run's own."""

import atexit
import os
import shutil
import tempfile

for name in [name for name in os.environ if name.startswith("FACTCHECK_")]:
    if not name.startswith("FACTCHECK_TEST_"):
        del os.environ[name]
os.environ["FACTCHECK_HOME"] = tempfile.mkdtemp(prefix="factcheck-tests-")
os.environ["FACTCHECK_PROVIDERS"] = "library"
os.environ["FACTCHECK_DATABASE_URL"] = os.environ.get("FACTCHECK_TEST_DATABASE_URL", "")
atexit.register(shutil.rmtree, os.environ["FACTCHECK_HOME"], ignore_errors=True)

from factcheck.settings import *  # noqa: E402, F403
from factcheck.settings import DATABASES, HOME  # noqa: E402

if not os.environ["FACTCHECK_DATABASE_URL"]:
    # A file, unlike memory, locks as it does in production.
    DATABASES["default"]["TEST"] = {"NAME": str(HOME / "test.sqlite3")}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True  # or each test client would list every static file again
CELERY_BROKER_URL = "memory://"  # nothing runs a queued task: a test calls it
