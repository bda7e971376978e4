"""The form field for anything that people type or paste."""

import re
from typing import Any

from django import forms

_UNSTORABLE = re.compile("[\0\ud800-\udfff\ufeff]")


def storable(text: str) -> str:
    """A browser sends CRLF and htmx sends LF, which must not look like an edit."""
    return _UNSTORABLE.sub("", text).replace("\r\n", "\n").replace("\r", "\n").strip()


class TextField(forms.CharField):
    """With `rows` it is a textarea, and `key` is the keyboard shortcut that leads to it."""

    def __init__(self, *, rows: int = 0, key: str = "", **options: Any) -> None:
        if rows:
            options["widget"] = forms.Textarea({"rows": rows, "data-key": key or False})
        super().__init__(**options)

    def to_python(self, value: Any) -> str:
        return storable(super().to_python(value) or "")

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return {"dir": "auto"}  # and no maxlength, with which a browser cuts a paste silently
