"""The counts. No finish reads or writes more rows because more people have played."""

from collections.abc import Iterator
from itertools import pairwise

from bot.db.session import Session
from bot.features.crowd.rules import KEPT_FOR, SMALLEST_CROWD, Counts, Kind, Taken, counted_in
from bot.features.play.rules.game import Game, Ladder
from bot.features.play.store import games
from bot.features.servers.store.bans import BANNED, is_banned
from bot.features.servers.store.players import IN_OWN_SERVER
from bot.runtime.stored_data import StoredData

# The world's finishes run side by side, so each of its counts is split over this many rows.
WORLD_SLOTS = 13
ROUTES_READ, STEPS_READ = 8, 150

_COUNT = "puzzle_id = :puzzle_id AND kind = :kind AND words = :words"
_UNCOUNTED = "EXISTS (SELECT 1 FROM uncounted_games AS own WHERE own.game_id = games.game_id)"


def count_finish(db: Session, game: Game, now: int) -> None:
    """Counts a server's daily or the world's, in the transaction that finishes it."""
    db.run(
        "INSERT INTO crowds VALUES (:puzzle_id, :server_id, :closes_at) ON CONFLICT DO NOTHING",
        puzzle_id=game.puzzle_id,
        server_id=game.server_id or games.NO_SERVER,
        closes_at=game.closes_at,
    )
    if game.server_id and is_banned(db, game.server_id, game.user_id):
        _mark_uncounted(db, game)
    else:
        _add(db, game, 1)


def follow_moderation(db: Session, server_id: int, now: int) -> None:
    """Takes out the games that a void or a ban now excludes, and puts back those that it did."""
    kept = "server_id = :server_id AND closes_at > :since"
    scope = {"server_id": server_id, "since": now - KEPT_FOR}
    for game in _games(
        db,
        f"""SELECT game_id FROM crowds JOIN games USING (puzzle_id)
            WHERE {kept} AND is_voided AND NOT {_UNCOUNTED}
            UNION SELECT game_id FROM crowds JOIN games USING (puzzle_id)
            WHERE {kept} AND user_id IN {BANNED} AND is_ranked AND status <> 'playing'
                AND NOT {_UNCOUNTED}""",
        **scope,
    ):
        _add(db, game, -1)
        _mark_uncounted(db, game)
    for game in _games(
        db,
        f"""SELECT game_id FROM crowds JOIN uncounted_games USING (puzzle_id)
                JOIN games USING (game_id)
            WHERE {kept} AND NOT is_voided AND user_id NOT IN {BANNED}""",
        **scope,
    ):
        _add(db, game, 1)
        db.run("DELETE FROM uncounted_games WHERE game_id = :id", id=game.id)


def is_counted(db: Session, game: Game) -> bool:
    """Whether a finished game of a server's daily is in its counts."""
    sql = "SELECT 1 FROM uncounted_games WHERE game_id = :id"
    return game.mode.is_ranked and not db.row(sql, id=game.id)


def counts(db: Session, puzzle_id: int, ladder: Ladder, now: int) -> Counts | None:
    """Returns None if the puzzle has no counts, or none any longer."""
    if not (slots := _slots(db, puzzle_id, now)):
        return None
    steps = _commonest(db, puzzle_id, Kind.STEP, STEPS_READ * slots)[:STEPS_READ]
    known = dict(steps)
    return Counts(
        players=_count(db, puzzle_id, Kind.FINISH, ()),
        own_steps=[
            known.get(step) or _count(db, puzzle_id, Kind.STEP, step) for step in pairwise(ladder)
        ],
        route=next(iter(_commonest(db, puzzle_id, Kind.ROUTE, ROUTES_READ * slots)), None),
        steps=steps,
    )


def traffic(db: Session, puzzle_id: int, now: int) -> dict[Ladder, float]:
    """The share of the players who took each of the commonest steps."""
    slots = _slots(db, puzzle_id, now)
    if not slots or (players := _count(db, puzzle_id, Kind.FINISH, ())) < SMALLEST_CROWD:
        return {}
    steps = _commonest(db, puzzle_id, Kind.STEP, STEPS_READ * slots)
    return {step.words: step.players / players for step in steps}


def _slots(db: Session, puzzle_id: int, now: int) -> int:
    sql = "SELECT server_id FROM crowds WHERE puzzle_id = :id AND closes_at > :since"
    server_id = db.value(sql, id=puzzle_id, since=now - KEPT_FOR)
    if server_id is None:
        return 0
    return WORLD_SLOTS if server_id == games.NO_SERVER else 1


def _count(db: Session, puzzle_id: int, kind: Kind, words: Ladder) -> int:
    sql = f"SELECT SUM(players) FROM crowd_counts WHERE {_COUNT}"
    return int(db.value(sql, puzzle_id=puzzle_id, kind=kind.value, words=" ".join(words)) or 0)


def _commonest(db: Session, puzzle_id: int, kind: Kind, rows: int) -> list[Taken]:
    """Takes the largest rows from the index, and adds up all the slots of each."""
    found = db.rows(
        f"""SELECT words, (SELECT SUM(players) FROM crowd_counts
                          WHERE puzzle_id = :id AND kind = :kind AND words = largest.words)
           FROM (SELECT DISTINCT words FROM (
               SELECT words FROM crowd_counts WHERE puzzle_id = :id AND kind = :kind
                   AND players > 0 ORDER BY players DESC LIMIT {rows}) AS slots) AS largest""",
        id=puzzle_id,
        kind=kind.value,
    )
    taken = [Taken(tuple(words.split()), int(players)) for words, players in found]
    return sorted(taken, key=lambda each: (-each.players, len(each.words), each.words))


def _add(db: Session, game: Game, change: int) -> None:
    slot = 0 if game.server_id else game.id % WORLD_SLOTS
    keys = [
        {"puzzle_id": game.puzzle_id, "kind": kind.value, "words": words}
        for kind, words in counted_in(game)
    ]
    db.run_each(
        """INSERT INTO crowd_counts VALUES (:puzzle_id, :kind, :words, :slot, :change)
           ON CONFLICT (puzzle_id, kind, words, slot)
           DO UPDATE SET players = crowd_counts.players + :change""",
        [{**key, "slot": slot, "change": change} for key in keys],
    )
    if change < 0:
        db.run_each(f"DELETE FROM crowd_counts WHERE {_COUNT} AND players <= 0", keys)


def _mark_uncounted(db: Session, game: Game) -> None:
    sql = "INSERT INTO uncounted_games VALUES (:id, :puzzle_id)"
    db.run(sql, id=game.id, puzzle_id=game.puzzle_id)


def _games(db: Session, query: str, **parameters: int) -> list[Game]:
    return [game for each in db.column(query, **parameters) if (game := games.load(db, each))]


def _erase_user(db: Session, user_id: int, now: int) -> None:
    """The world's counts stay, as its other figures do, so that no server waits for them."""
    for game in _games(
        db,
        f"""SELECT game_id FROM crowds JOIN games USING (puzzle_id)
            WHERE {IN_OWN_SERVER} AND user_id = :user_id AND is_ranked AND status <> 'playing'
                AND NOT {_UNCOUNTED}""",
        user_id=user_id,
    ):
        _add(db, game, -1)


def _delete(db: Session, condition: str, **parameters: int) -> Iterator[None]:
    next_crowd = f"SELECT puzzle_id FROM crowds WHERE {condition} LIMIT 1"
    while puzzle_id := db.value(next_crowd, **parameters):
        while db.delete_some("crowd_counts", "puzzle_id = :id", id=puzzle_id):
            yield
        db.run("DELETE FROM crowds WHERE puzzle_id = :id", id=puzzle_id)
        yield


STORED_DATA = StoredData(
    tables=("crowds", "crowd_counts", "uncounted_games"),
    erase_user=_erase_user,
    erase_server=lambda db, server_id: _delete(db, "server_id = :id", id=server_id),
    delete_expired=lambda db, now: _delete(db, "closes_at <= :at", at=now - KEPT_FOR),
)
