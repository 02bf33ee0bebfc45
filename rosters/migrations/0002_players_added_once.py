from typing import Any

from django.db import migrations, models
from django.db.models.functions import Lower


def number_namesakes(apps: Any, schema_editor: Any) -> None:
    """Two players called Ann may be two people, so the second becomes “Ann (2)”.

    If they are one person, the referee can merge them.
    """
    players = apps.get_model("rosters", "Player").objects.using(schema_editor.connection.alias)
    everyone = list(players.annotate(lowered=Lower("name")).order_by("archived", "pk"))
    taken = {player.name.lower() for player in everyone}
    seen: set[str] = set()
    for player in everyone:
        spellings = {player.lowered, player.name.lower()}
        if spellings & seen:
            number = 2
            while (name := f"{player.name[:110]} ({number})").lower() in taken:
                number += 1
            taken.add(name.lower())
            players.filter(pk=player.pk).update(name=name)
        seen |= spellings


class Migration(migrations.Migration):
    dependencies = [("rosters", "0001_initial")]

    operations = [
        migrations.AlterModelOptions(name="player", options={"ordering": ["name__folded", "pk"]}),
        migrations.AlterModelOptions(name="roster", options={"ordering": ["name__folded", "pk"]}),
        migrations.RunPython(number_namesakes, migrations.RunPython.noop),
        migrations.AddConstraint(
            model_name="player",
            constraint=models.UniqueConstraint(Lower("name"), name="player_added_once"),
        ),
    ]
