"""Read one `FACTCHECK_…` variable. An empty one is the same as none."""

import logging
import os
from collections.abc import Callable
from typing import Any, TypeVar
from zoneinfo import ZoneInfo

import environ
from django.core.exceptions import ImproperlyConfigured

Value = TypeVar("Value")


def text(name: str) -> str:
    return os.environ.get(f"FACTCHECK_{name}", "").strip()


def listed(name: str) -> list[str]:
    return text(name).lower().replace(",", " ").split()


def parsed(name: str, parse: Callable[[str], Value], default: Value, example: str) -> Value:
    """For the values that Django needs before it can run its system checks."""
    try:
        return parse(text(name)) if text(name) else default
    except (LookupError, OSError, ValueError):
        message = f"FACTCHECK_{name} cannot be understood. Write it as {example}."
        raise ImproperlyConfigured(message) from None


def as_database(url: str) -> dict[str, Any]:
    if not url.startswith(("postgres://", "postgresql://", "sqlite:///")):
        raise ValueError(url)
    return dict(environ.Env.db_url_config(url))


def as_log_level(name: str) -> int:
    return logging.getLevelNamesMapping()[name.upper()]


def as_time_zone(name: str) -> str:
    return ZoneInfo(name).key
