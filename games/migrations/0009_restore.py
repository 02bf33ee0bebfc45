from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0008_fold_search_words")]
    operations = [
        migrations.CreateModel(
            name="Restore",
            fields=[
                ("stamp", models.CharField(max_length=8, primary_key=True, serialize=False)),
                ("backup_made", models.DateTimeField()),
                ("saved_as", models.TextField(blank=True)),
                ("set_aside_in", models.TextField(blank=True)),
            ],
        )
    ]
