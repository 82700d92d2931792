"""The days that were played before days had tallies."""

from typing import Any

from django.db import migrations

TALLY_DAYS = """
    INSERT INTO history_daytally (
        user_id, day, variant, room, hands, wins, self_draws, deal_ins, points, gain,
        first_hand, last_hand, best_points, best_hand_id
    )
    SELECT user_id, day, variant, room, count(*),
        count(CASE WHEN won THEN 1 END),
        count(CASE WHEN outcome = 'self_draw' THEN 1 END),
        count(CASE WHEN outcome = 'deal_in' THEN 1 END),
        sum(points), sum(gain), min(hand_id), max(hand_id),
        coalesce(max(CASE WHEN won AND place = 1 THEN points END), 0),
        max(CASE WHEN won AND place = 1 THEN hand_id END)
    FROM (
        SELECT *, row_number() OVER (
            PARTITION BY user_id, day, variant, room ORDER BY won DESC, points DESC, hand_id DESC
        ) AS place
        FROM (SELECT *, outcome IN ('win', 'self_draw') AS won FROM history_played) AS played
    ) AS ranked
    GROUP BY user_id, day, variant, room
"""


def store_by_player(_apps: Any, editor: Any) -> None:
    """Kept in the order of their key, the rows take half the room, and a player's lie together."""
    if editor.connection.vendor == "sqlite":
        with editor.connection.cursor() as cursor:
            cursor.execute("SELECT sql FROM sqlite_master WHERE name = 'history_daytally'")
            [creation] = cursor.fetchone()
        editor.execute("DROP TABLE history_daytally")
        editor.execute(f"{creation.removesuffix(' WITHOUT ROWID')} WITHOUT ROWID")


class Migration(migrations.Migration):
    dependencies = [("history", "0003_day_tallies")]

    operations = [
        migrations.RunPython(store_by_player, migrations.RunPython.noop),
        migrations.RunSQL(TALLY_DAYS, "DELETE FROM history_daytally"),
    ]
