"""The progress bar of the commands that take long."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import Progress


@contextmanager
def progress_bar(
    *, log_steps: bool = True, hidden: bool = False
) -> Iterator[Callable[[str, int, int], None]]:
    """On standard error: a bar on a terminal and, anywhere else, perhaps a line for each step."""
    hidden = hidden or not sys.stderr.isatty()
    current = ""
    with Progress(
        console=Console(stderr=True), disable=hidden, transient=True, redirect_stdout=False
    ) as bar:
        task = bar.add_task("", total=None)

        def show(step: str, done: int, total: int) -> None:
            nonlocal current
            if step != current:
                current = step
                bar.reset(task, description=step)
                if hidden and log_steps:
                    print(f"{step}…", file=sys.stderr, flush=True)
            bar.update(task, completed=done, total=total)

        yield show
