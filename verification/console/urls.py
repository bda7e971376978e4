from django.urls import path

from verification.console.views import (
    dashboard,
    data,
    jobs,
    learning_tasks,
    providers,
    storage,
    thresholds,
    versions,
)

app_name = "console"
urlpatterns = [
    path("", dashboard.dashboard, name="dashboard"),
    path("storage/", storage.storage, name="storage"),
    path("models/", learning_tasks.models, name="models"),
    path("models/<slug:name>/", learning_tasks.task, name="task"),
    path("models/<slug:name>/history/", learning_tasks.history, name="history"),
    path(
        "models/<slug:name>/roll-back/<int:activation>/", learning_tasks.roll_back, name="roll_back"
    ),
    path("models/<slug:name>/data/", data.data, name="data"),
    path("models/<slug:name>/corrections/", data.corrections, name="corrections"),
    path("models/<slug:name>/train/", jobs.train, name="train"),
    path("models/<slug:name>/threshold/", thresholds.threshold, name="threshold"),
    path("data-sets/<int:pk>/", data.data_set, name="data_set"),
    path("data-sets/<int:pk>/delete/", data.delete, name="delete_data_set"),
    path("jobs/<int:pk>/", jobs.job, name="job"),
    path("jobs/<int:pk>/cancel/", jobs.cancel, name="cancel"),
    path("versions/<slug:pk>/", versions.version, name="version"),
    path("versions/<slug:pk>/compare/", versions.compare, name="compare"),
    path("versions/<slug:pk>/promote/", versions.promote, name="promote"),
    path("versions/<slug:pk>/export/", versions.export, name="export"),
    path("comparisons/<int:pk>/", versions.comparison, name="comparison"),
    path("comparisons/<int:pk>/differences/", versions.differences, name="differences"),
    path("providers/", providers.providers, name="providers"),
    path("providers/<slug:name>/test/", providers.provider_test, name="provider_test"),
]
