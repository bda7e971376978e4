from django.urls import path

from verification.library.views import authors, entries, imports, sites

app_name = "library"
urlpatterns = [
    path("", entries.index, name="index"),
    path("<int:pk>/", entries.detail, name="entry"),
    path("<int:pk>/image.jpg", entries.image, name="image"),
    path("<int:pk>/remove/", entries.remove, name="remove_entry"),
    path("imports/", imports.index, name="imports"),
    path("imports/feed/", imports.download_feed, name="download_feed"),
    path("imports/<int:pk>/", imports.detail, name="import"),
    path("imports/<int:pk>/cancel/", imports.cancel, name="cancel_import"),
    path("imports/<int:pk>/undo/", imports.undo, name="undo_import"),
    path("authors/", authors.index, name="authors"),
    path("authors/<int:pk>/", authors.detail, name="author"),
    path("authors/<int:pk>/paste/", authors.paste_sample, name="paste_sample"),
    path("authors/<int:pk>/confirm/", authors.confirm, name="confirm_samples"),
    path("authors/<int:pk>/withdraw/", authors.withdraw, name="withdraw_sample"),
    path("authors/<int:pk>/remove/", authors.remove, name="remove_author"),
    path("sites/", sites.index, name="sites"),
    path("sites/withdraw/", sites.withdraw, name="withdraw_rating"),
    path("sites/quality/", sites.source_list, {"purpose": "quality"}, name="quality"),
    path("sites/popularity/", sites.source_list, {"purpose": "popularity"}, name="popularity"),
]
