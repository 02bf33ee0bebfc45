"""Point each adjustment that takes another back at that one."""

from collections import defaultdict
from typing import Any

from django.db import migrations, models


def link_reversals(apps: Any, schema_editor: Any) -> None:
    """Version 1.0 stored no link, only an opposite adjustment with a set wording."""
    # The ids of the adjustments in force, under the values that their reversal would have.
    in_force: dict[tuple[int, int, int, str], list[int]] = defaultdict(list)
    for row in apps.get_model("games", "Adjustment").objects.order_by("id"):
        if originals := in_force[row.campaign_id, row.player_id, row.points, row.reason]:
            row.reverses_id = originals.pop()
            row.save(update_fields=["reverses"])
        else:
            reason = f"Taken back, from {row.made_on.day} {row.made_on:%b %Y}: {row.reason}"
            in_force[row.campaign_id, row.player_id, -row.points, reason[:300]].append(row.pk)


class Migration(migrations.Migration):
    dependencies = [("games", "0011_scenarios_by_name")]
    operations = [
        migrations.AddField(
            model_name="adjustment",
            name="reverses",
            field=models.OneToOneField(
                "games.adjustment", models.PROTECT, null=True, related_name="reversed_by"
            ),
        ),
        migrations.RunPython(link_reversals, migrations.RunPython.noop),
    ]
