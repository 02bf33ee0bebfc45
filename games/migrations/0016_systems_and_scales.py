from django.db import migrations, models

# Both are in a game's first entry. A quotation mark in anybody's name is escaped there.
FILL = """
UPDATE games_game SET
    system = coalesce(substring(events FROM '"system":"(army|warband)"'), ''),
    scale = coalesce(substring(events FROM '"chart":"(small|value)"'), '')
FROM games_entry WHERE game_id = games_game.id AND number = 1
"""


class Migration(migrations.Migration):
    dependencies = [("games", "0015_seating_is_announced")]
    operations = [
        migrations.AddField("game", "system", models.CharField(default="", max_length=16)),
        migrations.AddField("game", "scale", models.CharField(default="", max_length=16)),
        migrations.RunSQL([FILL], migrations.RunSQL.noop),
    ]
