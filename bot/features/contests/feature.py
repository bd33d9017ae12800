"""The contests feature adds only its tables. Each kind of contest deletes its own entries."""

from bot.features.base import Feature
from bot.runtime.stored_data import StoredData


class Contests(Feature):
    stored_data = StoredData(
        tables=("contest_entries", "contest_tallies"),
        exports={
            "contest_entries": """SELECT game_id, steps, hints, points, has_star
                                  FROM contest_entries WHERE user_id = :user_id"""
        },
    )
