from django.apps import AppConfig


class FactcheckConfig(AppConfig):
    name = "factcheck"

    def ready(self) -> None:
        import factcheck.celery  # noqa: F401  (binds every `shared_task` to our broker)
