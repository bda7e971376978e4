"""The `factcheck` command.

Django is imported inside `main`, because spawned extraction processes import this module too.
"""

import atexit
import gc
import os
import sys

from verification.engine.memory import share_freed_memory

COMMANDS = {
    "serve": "run the web server and a worker",
    "worker": "run a worker alone",
    "verify": "check a claim or a URL",
    "library": "import documents and earlier fact-checks",
    "predict": "label a JSON Lines file with a model",
    "train": "train a candidate model",
    "evaluate": "measure a recipe or a model",
    "models": "list, compare, promote, roll back, import and export models",
    "encoders": "fetch the encoders, also for a machine with no network",
    "providers": "choose and test the search providers",
    "dashboard": "print the queue, check times and overrules",
    "user": "add a user, or set a password",
    "audit": "verify the trail, replay a check, or compact the database",
    "backup": "write everything to one file",
    "restore": "fill a new installation from a backup",
}


def usage() -> str:
    commands = "\n".join(f"  {name:<11}{purpose}" for name, purpose in COMMANDS.items())
    return (
        f"usage: factcheck COMMAND [ARGUMENTS]\n\n{commands}\n\n"
        "`factcheck COMMAND --help` explains one. `factcheck help` adds Django's own commands."
    )


def main() -> None:
    arguments = sys.argv[1:]
    if arguments in ([], ["-h"], ["--help"]):
        print(usage())
        return
    if arguments == ["--version"]:
        from factcheck import __version__

        print(__version__)
        return

    share_freed_memory()
    atexit.register(gc.freeze)  # or Python searches all its libraries for garbage as it exits
    os.environ["DJANGO_SETTINGS_MODULE"] = "factcheck.settings"
    from django.core.exceptions import ImproperlyConfigured
    from django.db import OperationalError

    try:
        _run(arguments)
    except ImproperlyConfigured as error:
        sys.exit(f"factcheck: {error}")
    except OperationalError as error:
        sys.exit(
            f"factcheck: the database cannot be used: {error}\n"
            "Check the free disk space, and FACTCHECK_DATABASE_URL if it is set."
        )
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:  # `factcheck … | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(141)


def _run(arguments: list[str]) -> None:
    import django
    from django.core.management import execute_from_command_line, get_commands

    django.setup()
    app = get_commands().get(arguments[0], "")
    if app.startswith(("factcheck", "verification.")) and not {"-h", "--help"} & {*arguments}:
        from factcheck.database_setup import prepare

        prepare()
    execute_from_command_line(["factcheck", *arguments])
