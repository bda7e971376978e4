"""The Django project: settings, URLs, processes and the `factcheck` command."""
