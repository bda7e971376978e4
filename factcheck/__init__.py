"""The Django project: settings, URLs, processes and the `factcheck` command."""

__version__ = "0.1.0"
