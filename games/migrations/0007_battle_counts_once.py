import django.db.models.deletion
import django.db.models.functions.comparison
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0006_one_game_at_a_table"),
        ("rosters", "0002_players_added_once"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="first_entry",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="games.game",
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="paper_key",
            field=models.CharField(blank=True, default="", max_length=64),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.UniqueConstraint(
                django.db.models.functions.comparison.Coalesce(
                    "first_entry", "id", output_field=models.BigIntegerField()
                ),
                condition=models.Q(("archived", False)),
                name="battle_counts_once",
            ),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.UniqueConstraint(
                condition=models.Q(("paper_key", ""), _negated=True),
                fields=("paper_key",),
                name="paper_result_entered_once",
            ),
        ),
    ]
