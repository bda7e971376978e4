import tomllib
from pathlib import Path

from django.db import models

from factcheck.backups import desk_models

CAN_HOLD_TEXT = models.CharField | models.TextField | models.JSONField | models.BinaryField


def test_somebody_has_decided_what_erasure_does_with_each_text_column():
    tables = tomllib.loads(Path(__file__).with_name("text_columns.toml").read_text())
    declared = {
        f"{model}.{column}"
        for table in tables.values()
        for model, columns in table.items()
        for column in columns.split()
    }
    stored = {
        f"{model._meta.label}.{field.name}"
        for model in desk_models()
        for field in model._meta.fields
        if isinstance(field, CAN_HOLD_TEXT) and not field.choices
    }
    assert stored == declared, "List each in text_columns.toml, after making erasure reach it."
