"""The two jobs of a contest: closing its games, and keeping its card up to date."""

from collections.abc import Iterator

from bot.db.session import Session
from bot.features.contests.rules import Contest
from bot.features.play.rules.game import Status
from bot.features.play.store.games import GAME_CHANGED
from bot.runtime import jobs
from bot.runtime.jobs import JobKey, JobKind

GAMES_PER_STEP = 200


# The subject of each job is the contest's ID.
def closing_job(mode: str) -> JobKind:
    return JobKind(f"{mode} deadline", is_urgent=True, needs_discord=False)


def card_job(mode: str) -> JobKind:
    return JobKind(f"{mode} edit", is_urgent=True)


def update_card(db: Session, contest: Contest, at: int) -> None:
    if contest.message_id:
        jobs.schedule(db, card_job(contest.mode), contest.server_id, contest.id, at=at)


def schedule_closing(db: Session, contest: Contest, at: int) -> None:
    jobs.schedule(db, closing_job(contest.mode), contest.server_id, contest.id, at=at)


def close_early(db: Session, contest: Contest, now: int) -> None:
    """Call this after bringing the deadline forward. A job closes all but the first games."""
    _close_some_games(db, contest, after_user=0)
    schedule_closing(db, contest, at=now)
    jobs.set_progress(db, JobKey(contest.server_id, closing_job(contest.mode).name, contest.id), 0)
    update_card(db, contest, at=now)


def close_games(db: Session, contest: Contest, key: JobKey) -> Iterator[None]:
    """The steps of the closing job. Its progress is the last player's ID."""
    last = jobs.progress(db, key)
    while last := _close_some_games(db, contest, last):
        jobs.set_progress(db, key, last)
        yield


def _close_some_games(db: Session, contest: Contest, after_user: int) -> int:
    """Goes in the order of the players' IDs. Returns the last of them, or 0 if no more are left."""
    rows = db.rows(
        """SELECT game_id, user_id, status FROM games WHERE puzzle_id = :id AND user_id > :after
               AND mode = :mode ORDER BY user_id LIMIT :most""",
        id=contest.puzzle_id,
        after=after_user,
        mode=contest.mode,
        most=GAMES_PER_STEP,
    )
    db.run_each(
        "UPDATE games SET deadline = :at WHERE game_id = :id AND deadline > :at",
        [{"id": row["game_id"], "at": contest.closes_at} for row in rows],
    )
    for row in rows:
        if row["status"] == Status.PLAYING:
            db.notify(GAME_CHANGED, row["game_id"], is_frequent=True)
    return rows[-1]["user_id"] if len(rows) == GAMES_PER_STEP else 0
