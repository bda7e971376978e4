"""Every learning task by name. Each lives beside its features, and is imported when needed."""

from functools import cache
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from verification.engine.learning.task import Task

_TASKS = {
    "pages": "evidence.pages.task:PagesTask",
    "passages": "evidence.passages.task:PassagesTask",
    "stance": "evidence.stance.task:StanceTask",
    "verdict": "evidence.verdict.task:VerdictTask",
    "entities": "text.names.task:EntitiesTask",
    "checkworthy": "claims.checkworthy:CheckworthyTask",
    "matching": "matching.task:MatchingTask",
    "promotion": "flags.promotion.task:PromotionTask",
    "fabrication": "flags.fabrication.task:FabricationTask",
    "authorship": "flags.authorship.task:AuthorshipTask",
}
TASK_NAMES = tuple(_TASKS)


@cache
def get_task(name: str) -> "Task[Any, Any]":
    task: Task[Any, Any] = resolve_name(f"verification.engine.{_TASKS[name]}")()
    return task
