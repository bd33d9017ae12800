"""This feature's part in exporting and deleting data."""

from collections.abc import Iterator

from bot.db.session import Session
from bot.features.challenges.rules import KEPT_FOR
from bot.features.challenges.store import challenges
from bot.features.contests.store import deadlines, standings
from bot.runtime.stored_data import StoredData, run_to_the_end


def _erase_history(db: Session, user_id: int, now: int) -> Iterator[None]:
    while row := db.row(
        """SELECT server_id, challenge_id FROM challenges WHERE author_id = :id
           UNION ALL SELECT server_id, challenge_id
           FROM contest_entries JOIN challenges USING (puzzle_id) WHERE user_id = :id
           LIMIT 1""",
        id=user_id,
    ):
        server_id, challenge_id = row
        db.lock([server_id])
        if challenge := challenges.load(db, challenge_id):
            standings.remove(db, challenge.puzzle_id, user_id)
            deadlines.update_card(db, challenge, at=now)
        db.run(
            "UPDATE challenges SET author_id = NULL WHERE challenge_id = :id AND author_id = :user",
            id=challenge_id,
            user=user_id,
        )
        yield


def _erase_user(db: Session, user_id: int, now: int) -> None:
    run_to_the_end(_erase_history(db, user_id, now))  # They may have played on meanwhile.


def _erase_server(db: Session, server_id: int) -> Iterator[None]:
    sql = "SELECT challenge_id FROM challenges WHERE server_id = :id LIMIT 1"
    while challenge_id := db.value(sql, id=server_id):
        yield from challenges.remove(db, challenge_id)


def _delete_expired(db: Session, now: int) -> Iterator[None]:
    sql = "SELECT server_id, challenge_id FROM challenges WHERE closes_at < :at LIMIT 1"
    while row := db.row(sql, at=now - KEPT_FOR):
        db.lock([row["server_id"]])
        yield from challenges.remove(db, row["challenge_id"])


STORED_DATA = StoredData(
    tables=("challenges",),
    exports={
        "challenges": """SELECT server_id, channel_id, start_word, end_word, closes_at
                         FROM challenges JOIN puzzles USING (puzzle_id)
                         WHERE author_id = :user_id""",
    },
    erase_history=_erase_history,
    erase_user=_erase_user,
    erase_server=_erase_server,
    delete_expired=_delete_expired,
)
