from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("rosters", "0002_players_added_once"),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="roster",
            name="roster_submitted_once",
        ),
        migrations.RemoveField(
            model_name="roster",
            name="revision",
        ),
        migrations.RemoveField(
            model_name="roster",
            name="submission",
        ),
        migrations.AddField(
            model_name="unit",
            name="builder_id",
            field=models.CharField(blank=True, default="", max_length=120),
        ),
        migrations.AddField(
            model_name="unit",
            name="kit",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="unit",
            name="profile",
            field=models.CharField(blank=True, default="", max_length=120),
        ),
    ]
