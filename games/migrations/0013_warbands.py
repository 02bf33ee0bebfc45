import django.db.models.deletion
from django.db import migrations, models

GUARD = """
CREATE TRIGGER warband_entries_never_change BEFORE UPDATE OR DELETE ON games_warbandentry
    FOR EACH ROW EXECUTE FUNCTION games_entry_guard();
"""
UNGUARD = "DROP TRIGGER warband_entries_never_change ON games_warbandentry"


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0012_adjustment_reverses"),
        ("rosters", "0003_units_that_last"),
    ]

    operations = [
        migrations.CreateModel(
            name="StepsSwitch",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("on", models.BooleanField()),
                ("switched", models.DateTimeField()),
                ("length", models.PositiveSmallIntegerField(default=12)),
                (
                    "campaign",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="steps",
                        to="games.campaign",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Warband",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("version", models.PositiveIntegerField(default=0)),
                ("updated", models.DateTimeField(null=True)),
                ("head_start", models.PositiveSmallIntegerField(default=0)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="warbands",
                        to="games.campaign",
                    ),
                ),
                (
                    "roster",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="warbands",
                        to="rosters.roster",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="StepsSummary",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("step", models.CharField(blank=True, max_length=16)),
                ("game_version", models.PositiveIntegerField(null=True)),
                ("digest", models.CharField(blank=True, max_length=32)),
                ("points", models.IntegerField(default=0)),
                (
                    "captor",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="rosters.roster",
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="steps",
                        to="games.game",
                    ),
                ),
                (
                    "warband",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="summaries",
                        to="games.warband",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="WarbandEntry",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "warband_id",
                        "number",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("request", models.CharField(blank=True, max_length=64)),
                ("at", models.DateTimeField()),
                ("by", models.CharField(max_length=8)),
                ("events", models.TextField()),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="games.game",
                    ),
                ),
                (
                    "warband",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="entries",
                        to="games.warband",
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="warband",
            constraint=models.UniqueConstraint(
                fields=("campaign", "roster"), name="one_log_for_a_warband"
            ),
        ),
        migrations.AddConstraint(
            model_name="stepssummary",
            constraint=models.UniqueConstraint(
                fields=("warband", "game"), name="steps_follow_a_game_once"
            ),
        ),
        migrations.RunSQL([GUARD], UNGUARD),
    ]
