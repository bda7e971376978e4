from typing import Any

from django.conf import settings

from verification.console import dashboard
from verification.console.terminal import ModelCommand


class Command(ModelCommand):
    help = "Print the queue, check times, providers' health, and how often models are overruled."

    def handle(self, *args: Any, **options: Any) -> None:
        say, load = self.stdout.write, dashboard.load()
        say(f"Checks: {load.waiting} queued, {load.running} running. Workers: {load.workers}.")
        if times := dashboard.times():
            spread = f"median {times.median:.1f} s, nine in ten within {times.nine_in_ten:.1f} s"
            say(f"The latest {times.checks} checks: {spread}.")
        for row in dashboard.health():
            last = f" The last: {row.last.status}. {row.last.detail}" if row.last else ""
            say(f"{row.provider}: {row.worked} of {row.searches} recent searches worked.{last}")
        say(f"Overruled, of those reviewed in {dashboard.WEEKS} weeks:")
        names = ["all", *(code for code, _name in settings.LANGUAGES)]
        for model in dashboard.overruled():
            rates = zip(names, [model.whole, *model.by_language], strict=True)
            counts = (f"{name} {rate.overruled}/{rate.answered}" for name, rate in rates)
            say(f"  {model.task:<12}{'  '.join(counts)}")
