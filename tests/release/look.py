"""Print, as JSON, what a desk shows. It runs under the released code and under today's.

Screens are reworded over time, so of each only the invented desk's own phrases are noted.
"""

import html
import io
import json
import os
import re
import sys
from zipfile import ZipFile

import django
from django.test import Client


def text_of(reply):
    content = b"".join(reply) if reply.streaming else reply.content
    if reply["Content-Type"] == "application/zip":
        with ZipFile(io.BytesIO(content)) as archive:
            content = b" ".join(map(archive.read, archive.namelist()))
    return content.decode(errors="replace")


def look(paths, phrases):
    from verification.accounts.models import User
    from verification.accounts.tokens import issue_token

    seen = {}
    for name, own_paths in paths.items():
        user = User.objects.get(username=name)
        token = issue_token(user, "looking")
        client = Client(headers={"Host": "localhost", "Authorization": f"Bearer {token}"})
        client.force_login(user, backend="django.contrib.auth.backends.ModelBackend")
        for path in own_paths:
            reply = client.get(path, follow=True)
            text = text_of(reply)
            plain = html.unescape(re.sub("<[^>]*>", "", text))
            seen[f"{name} {path}"] = {
                "status": reply.status_code,
                "phrases": [phrase for phrase in phrases if phrase in plain],
                "json": json.loads(text) if "json" in reply["Content-Type"] else None,
            }
    return seen


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "factcheck.settings"
    django.setup()
    json.dump(look(**json.load(sys.stdin)), sys.stdout, ensure_ascii=False)
