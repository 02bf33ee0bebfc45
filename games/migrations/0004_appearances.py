"""Count feats in JSON, so that a new kind needs no column."""

import django.db.models.deletion
from django.db import migrations, models

KINDS = ["lost", "out", "marked", "asset", "deed", "treasure"]
COUNTS = ", ".join(f"'{kind}', nullif(\"{kind}\", 0)" for kind in KINDS)


class Migration(migrations.Migration):
    dependencies = [("games", "0003_submissions"), ("rosters", "0001_initial")]
    operations = [
        migrations.AddField("seat", "feats", models.JSONField(default=dict)),
        # The next migration fills the appearances in, from the logs.
        migrations.RunSQL(
            [
                "SET CONSTRAINTS ALL IMMEDIATE",
                f"UPDATE games_seat SET feats = jsonb_strip_nulls(jsonb_build_object({COUNTS}))",
            ]
        ),
        *(migrations.RemoveField("seat", kind) for kind in KINDS),
        migrations.DeleteModel("Feat"),
        migrations.CreateModel(
            name="Appearance",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("outcome", models.CharField(max_length=4)),
                ("feats", models.JSONField(default=dict)),
                (
                    "game",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="appearances",
                        to="games.game",
                    ),
                ),
                (
                    "unit",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="appearances",
                        to="rosters.unit",
                    ),
                ),
            ],
        ),
    ]
