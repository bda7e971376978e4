"""The full-text index. Its words are normalised already, so neither database may split them."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

_ADD = "INSERT INTO library_words (rowid, kind, terms) VALUES (new.id, new.kind, new.terms);"
_DROP = (
    "INSERT INTO library_words (library_words, rowid, kind, terms)"
    " VALUES ('delete', old.id, old.kind, old.terms);"
)
STATEMENTS = {
    "sqlite": [
        "CREATE VIRTUAL TABLE library_words USING fts5(kind, terms, content=library_entry,"
        " content_rowid=id, tokenize=\"ascii tokenchars '.,'\")",
        f"CREATE TRIGGER library_words_add AFTER INSERT ON library_entry BEGIN {_ADD} END",
        f"CREATE TRIGGER library_words_drop AFTER DELETE ON library_entry BEGIN {_DROP} END",
        "CREATE TRIGGER library_words_change AFTER UPDATE OF kind, terms ON library_entry"
        f" BEGIN {_DROP} {_ADD} END",
    ],
    "postgresql": [
        "ALTER TABLE library_entry ADD COLUMN words tsvector GENERATED ALWAYS AS"
        " (array_to_tsvector(string_to_array(terms, ' '))) STORED",
        "CREATE INDEX library_words ON library_entry USING gin (words)",
    ],
}


def create(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    for statement in STATEMENTS[editor.connection.vendor]:
        editor.execute(statement)


class Migration(migrations.Migration):
    dependencies = [("library", "0001_initial")]
    operations = [migrations.RunPython(create)]
