from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def clear_shared_numbers(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Where games in progress share a table number, the one that started first keeps it."""
    games = apps.get_model("games", "Game").objects.using(schema_editor.connection.alias)
    in_progress = games.filter(status="playing", archived=False)
    earlier = in_progress.filter(
        table_number=models.OuterRef("table_number"), pk__lt=models.OuterRef("pk")
    )
    in_progress.filter(models.Exists(earlier)).update(table_number=None)


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0005_results_keep_their_records"),
    ]

    operations = [
        migrations.RunPython(clear_shared_numbers, migrations.RunPython.noop),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.UniqueConstraint(
                condition=models.Q(("archived", False), ("status", "playing")),
                fields=("table_number",),
                name="one_game_at_a_table",
            ),
        ),
        # No club holds two scenarios of one name: saving has always refused the second.
        migrations.AlterField(
            model_name="housescenario",
            name="title",
            field=models.CharField(max_length=120, unique=True),
        ),
    ]
