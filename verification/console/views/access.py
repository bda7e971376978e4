"""What the screens share: who may open them, and how they find their subject."""

from django.http import Http404

from verification.accounts.access import role_required
from verification.accounts.models import Role
from verification.engine.learning.training import AnyTask
from verification.engine.tasks import TASK_NAMES, get_task

admin_only = role_required(Role.ADMIN)


def task_or_404(name: str) -> AnyTask:
    if name not in TASK_NAMES:
        raise Http404
    return get_task(name)
