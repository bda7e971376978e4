from django.apps import AppConfig


class FactcheckConfig(AppConfig):
    name = "factcheck"

    def ready(self) -> None:
        # The first binds every `shared_task` to our broker; the second registers system checks.
        import factcheck.celery
        import factcheck.configuration  # noqa: F401
