from django.db import migrations

# Players' own pages follow who is at which table, but not each tap. Many paths change that, so the
# database announces it. The channel and the topic are those of `games.notices`.
ANNOUNCE = """
CREATE FUNCTION games_announce_seating() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    PERFORM pg_notify('tablemarshal', 'seating');
    RETURN NULL;
END $$;
CREATE TRIGGER game_started AFTER INSERT ON games_game
    FOR EACH STATEMENT EXECUTE FUNCTION games_announce_seating();
CREATE TRIGGER game_moved_or_ended AFTER UPDATE ON games_game FOR EACH ROW
    WHEN (
        (OLD.status, OLD.archived, OLD.table_number, OLD.campaign_id)
        IS DISTINCT FROM (NEW.status, NEW.archived, NEW.table_number, NEW.campaign_id)
        OR (OLD.red_player_id, OLD.blue_player_id) <> (NEW.red_player_id, NEW.blue_player_id)
    )
    EXECUTE FUNCTION games_announce_seating();
"""


class Migration(migrations.Migration):
    dependencies = [("games", "0014_rounds")]
    operations = [migrations.RunSQL([ANNOUNCE], "DROP FUNCTION games_announce_seating CASCADE")]
