"""This feature's part in exporting and deleting data."""

from collections.abc import Iterator
from dataclasses import replace

from bot.db.session import Session
from bot.features.contests.store.deletion import deletion
from bot.features.play.store.deletion import erase_games
from bot.features.races.rules import KEPT_FOR
from bot.features.races.store import racers, races
from bot.runtime.stored_data import deleting_from


def _remove_player(db: Session, race_id: int, user_id: int, now: int) -> None:
    racers.remove(db, race_id, user_id)
    for puzzle_id in races.puzzle_ids(db, race_id):
        erase_games(db, puzzle_id, user_id, is_puzzle_kept=True)
    db.run(
        """UPDATE races SET starter_id = (
               SELECT user_id FROM racers WHERE race_id = :id AND NOT has_left
               ORDER BY number LIMIT 1)
           WHERE race_id = :id AND starter_id = :user_id""",
        id=race_id,
        user_id=user_id,
    )
    if (race := races.load(db, race_id)) and race.is_open(now):
        races.note_progress(db, race, now)


_IDS = "SELECT server_id, race_id FROM races"
_RACES = deletion(
    all_ids=_IDS,
    ids_of_user=f"""{_IDS} WHERE starter_id = :user_id UNION ALL
                    {_IDS} JOIN racers USING (race_id) WHERE user_id = :user_id""",
    kept_for=KEPT_FOR,
    remove=races.remove,
    remove_player=_remove_player,
)


def _erase_user(db: Session, user_id: int, now: int) -> None:
    _RACES.erase_user(db, user_id, now)
    db.run("DELETE FROM race_records WHERE user_id = :id", id=user_id)


def _erase_server(db: Session, server_id: int) -> Iterator[None]:
    yield from _RACES.erase_server(db, server_id)
    yield from deleting_from("race_records")(db, server_id)


STORED_DATA = replace(
    _RACES,
    tables=("races", "race_rounds", "racers", "race_records"),
    exports={
        "races_started": """SELECT race_id, server_id, channel_id, rounds, seconds, closes_at
                            FROM races WHERE starter_id = :user_id""",
        "races": """SELECT race_id, server_id, channel_id, points, seconds_left, has_left
                    FROM racers JOIN races USING (race_id) WHERE user_id = :user_id""",
        "race_records": "SELECT server_id, played, won FROM race_records WHERE user_id = :user_id",
    },
    erase_user=_erase_user,
    erase_server=_erase_server,
)
