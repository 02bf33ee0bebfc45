"""Who took out whom. No earlier game noted that, so there is nothing to fill in."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0017_accounts"),
    ]

    operations = [
        migrations.AddField(
            model_name="appearance",
            name="killers",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="appearance",
            name="victims",
            field=models.JSONField(default=dict),
        ),
    ]
