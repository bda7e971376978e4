from django import template
from django.conf.locale import LANG_INFO
from django.utils.formats import number_format
from django.utils.translation import gettext as _

from verification.checks.display import labels
from verification.console import admin_text
from verification.engine.flags.flag import FlagKind
from verification.engine.tasks import get_task

register = template.Library()

_WORDS = {
    "task": admin_text.TASKS,
    "measure": admin_text.MEASURES,
    "step": admin_text.STEPS,
    "outcome": admin_text.OUTCOMES,
    "provider": labels.PROVIDERS,
    "search": labels.SEARCH_STATUSES,
    "language": {
        code: str(info.get("name_local", code)).title() for code, info in LANG_INFO.items()
    },
}


@register.filter
def named(code: str, kind: str) -> str:
    """`{{ "stance"|named:"task" }}`. A code without words is shown as it is."""
    return str(_WORDS[kind].get(code, code))  # type: ignore[attr-defined]


@register.filter
def measure_of(code: str, task: str) -> str:
    """A measure's name, with the one label that it covers if it does not cover them all."""
    name = named(code, "measure")
    if code not in admin_text.OF_ONE_LABEL:
        return name
    return _("%(measure)s for “%(label)s”") % {"measure": name, "label": get_task(task).positive}


@register.filter
def toned(code: str) -> str:
    return admin_text.TONES.get(code) or labels.TONES.get(code, "neutral")


@register.filter
def share(value: float) -> str:
    """With a decimal only where it matters, below a tenth."""
    percent = round(value * 100, 1 if value < 0.1 else 0)
    return f"{number_format(f'{percent:g}')}%"


@register.filter
def signed(value: float) -> str:
    return ("+" if value > 0 else "") + number_format(f"{value:.3f}")


@register.filter
def is_flag(task: str) -> bool:
    return task in list(FlagKind)
