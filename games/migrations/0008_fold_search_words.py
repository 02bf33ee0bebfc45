"""Take the accents out of the words that games are searched by."""

from typing import Any

from django.db import migrations

from rosters.folding import fold


def fold_words(apps: Any, schema_editor: Any) -> None:
    games = apps.get_model("games", "Game").objects
    for pk, words in games.values_list("pk", "words"):
        if fold(words) != words:
            games.filter(pk=pk).update(words=fold(words))


class Migration(migrations.Migration):
    dependencies = [("games", "0007_battle_counts_once")]
    operations = [migrations.RunPython(fold_words)]
