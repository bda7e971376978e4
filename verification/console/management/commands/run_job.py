import os
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from verification.registry.models import Job


class Command(BaseCommand):
    help = "Run a model job that a worker has claimed. Workers start this themselves."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("id", type=int)
        parser.add_argument("attempt", type=int)

    def handle(self, *args: Any, **options: Any) -> None:
        if hasattr(os, "nice"):
            os.nice(15)  # before the imports: on Linux only threads started later inherit it
        from threadpoolctl import threadpool_limits

        from verification.console.running import run

        # NumPy's threads were started with Django, at the normal priority.
        with threadpool_limits(1):
            if job := Job.objects.filter(pk=options["id"], attempt=options["attempt"]).first():
                run(job)
