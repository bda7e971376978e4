"""A search for the byline of a signed-off draft found it, although the byline is confidential."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from verification.engine.text.normalise import normalise


def keep_only_claims(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    checks = apps.get_model("checks", "Check")._base_manager
    claims = apps.get_model("checks", "CheckedClaim")._base_manager.filter(retired=False)
    signed = checks.filter(kind="article", released=False).exclude(claimant="")
    for pk in list(signed.filter(state="signed_off").values_list("pk", flat=True)):
        texts = claims.filter(in_check=pk).values_list("text", flat=True)
        checks.filter(pk=pk).update(search_text=f"\n{normalise(' '.join(texts))}")


class Migration(migrations.Migration):
    dependencies = [("checks", "0010_skips_links")]
    operations = [migrations.RunPython(keep_only_claims, migrations.RunPython.noop)]
