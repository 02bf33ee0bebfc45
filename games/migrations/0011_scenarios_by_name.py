from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0010_pairings_keep_their_address"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="housescenario",
            options={"ordering": ["title__folded", "pk"]},
        ),
    ]
