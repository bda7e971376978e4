"""Logs are JSON lines on standard error, and hold no claim, URL or secret.

Those turn up in paths, in exceptions' messages and in what libraries say, so all three are left
out. A failure is told by its kind and its place in the code.
"""

import json
import logging
import time
import traceback
from collections.abc import Callable
from datetime import UTC, datetime

from django.db import OperationalError
from django.http import HttpRequest, HttpResponse

logger = logging.getLogger(__name__)
Handler = Callable[[HttpRequest], HttpResponse]

# Besides our own, those of the queue, whose messages carry only ids.
TRUSTED_LOGGERS = ("factcheck", "verification", "celery.worker", "kombu")


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "event": _event(record),
            **getattr(record, "fields", {}),
        }
        if record.exc_info and (error := record.exc_info[1]):
            line["error"] = _kind(error)
            line["stack"] = [
                f"{frame.filename}:{frame.lineno} {frame.name}"
                for frame in traceback.extract_tb(error.__traceback__)
            ]
        return json.dumps(line, default=str)


class OnlyExceptions(logging.Filter):
    """`log_requests` logs every status already, and leaves out the health checks."""

    def filter(self, record: logging.LogRecord) -> bool:
        return bool(record.exc_info)


def _event(record: logging.LogRecord) -> str:
    if record.name.startswith(TRUSTED_LOGGERS):
        return record.getMessage().strip()
    if record.name.startswith("django.security."):
        return record.name.rpartition(".")[2]
    return f"{record.module}.{record.funcName}"


def _kind(error: BaseException) -> str:
    name = type(error).__name__
    if isinstance(error, OSError) and error.strerror:
        return f"{name}: {error.strerror}"
    if isinstance(error, OperationalError):
        return f"{name}: {str(error).partition(chr(10))[0]}"  # later lines may quote a row
    return name


def log_requests(get_response: Handler) -> Handler:
    def logged(request: HttpRequest) -> HttpResponse:
        started = time.perf_counter()
        response = get_response(request)
        fields = {
            "method": request.method,
            "view": request.resolver_match.view_name if request.resolver_match else None,
            "status": response.status_code,
            "ms": round((time.perf_counter() - started) * 1000),
        }
        level = logging.ERROR if response.status_code >= 500 else logging.INFO
        logger.log(level, "request", extra={"fields": fields})
        return response

    return logged
