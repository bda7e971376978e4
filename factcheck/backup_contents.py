"""Put a backup's rows and files into an empty installation that has the backup's own tables."""

import io
import json
from itertools import groupby, islice
from typing import Any
from zipfile import ZipFile

from django.apps.registry import Apps
from django.core.files import File
from django.core.files.storage import default_storage
from django.core.management.color import no_style
from django.db import connection
from django.db.models import Model

from factcheck.backups import FILES, ROWS, desk_models

BATCH = 500


def load_contents(archive: ZipFile, registry: Apps) -> None:
    """`registry` holds the models as they were when the backup was made."""
    _load_rows(archive, registry)
    # The trail's head goes last: without its rows it would read as a trail that was cut off.
    for name in reversed(archive.namelist()):
        if name.startswith(FILES):
            with archive.open(name) as content:
                default_storage.save(name.removeprefix(FILES), File(content))


def _load_rows(archive: ZipFile, registry: Apps) -> None:
    models = desk_models(registry)
    for model in models:
        model._base_manager.all().delete()  # the defaults that a new installation starts with
    with io.TextIOWrapper(archive.open(ROWS), "utf-8", newline="\n") as lines:
        for label, rows in groupby(map(json.loads, lines), key=lambda row: row["model"]):
            model = registry.get_model(label)
            # bulk_create is far faster, but would stamp these columns anew.
            stamped = any(
                getattr(field, "auto_now", False) or getattr(field, "auto_now_add", False)
                for field in model._meta.fields
            )
            while batch := [_instance(model, row) for row in islice(rows, BATCH)]:
                if stamped:
                    for instance in batch:
                        instance.save_base(raw=True)
                else:
                    model._base_manager.bulk_create(batch)
    connection.check_constraints()
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


def _instance(model: type[Model], row: dict[str, Any]) -> Model:
    """Django's own deserializer knows only the present models."""
    values = {model._meta.pk.name: row["pk"], **row["fields"]}
    return model(**{f.attname: f.to_python(values[f.name]) for f in model._meta.fields})
