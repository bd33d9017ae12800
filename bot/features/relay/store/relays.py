"""Each server's relay, and the words of its runs."""

from dataclasses import asdict, fields, replace
from typing import NamedTuple

from bot.db.session import Session
from bot.features.relay.rules.relay import WORDS_KEPT, News, Relay
from bot.runtime import jobs
from bot.runtime.jobs import JobKind

ANNOUNCE = JobKind("relay news", is_urgent=True)

# `language` is stored as `word_language`.
_COLUMNS = [field.name for field in fields(Relay) if field.name != "language"]


class Step(NamedTuple):
    word: str
    is_target: bool


def load(db: Session, server_id: int) -> Relay | None:
    row = db.row(
        f"""SELECT {", ".join(_COLUMNS)}, word_language AS language FROM relays
            WHERE server_id = :id""",
        id=server_id,
    )
    if row is None:
        return None
    news = frozenset(map(News, row["news"].split()))
    return Relay(**{**row, "leg": tuple(row["leg"].split()), "news": news})


def save(db: Session, relay: Relay, now: int) -> Relay:
    """Stores its next version, and schedules the announcement of any news."""
    relay = replace(relay, version=relay.version + 1)
    db.run(
        f"""INSERT INTO relays ({", ".join(_COLUMNS)}, word_language)
            VALUES ({", ".join(f":{name}" for name in _COLUMNS)}, :language)
            ON CONFLICT (server_id) DO UPDATE SET word_language = :language,
                {", ".join(f"{name} = :{name}" for name in _COLUMNS)}""",
        **asdict(relay) | {"leg": " ".join(relay.leg), "news": " ".join(sorted(relay.news))},
    )
    if relay.news:
        announce(db, relay.server_id, now)
    return relay


def announce(db: Session, server_id: int, now: int) -> None:
    jobs.schedule(db, ANNOUNCE, server_id, at=now)


def add_step(db: Session, relay: Relay, user_id: int | None, is_target: bool = False) -> None:
    """Adds the relay's current word to its run, and drops what no picture will show."""
    key = {"server_id": relay.server_id, "run": relay.run}
    number = db.value(
        """INSERT INTO relay_steps (server_id, run, number, word, user_id, is_target)
           SELECT :server_id, :run, 1 + COALESCE(MAX(number), 0), :word, :user_id, :is_target
           FROM relay_steps WHERE server_id = :server_id AND run = :run RETURNING number""",
        **key,
        word=relay.word,
        user_id=user_id,
        is_target=is_target,
    )
    sql = "DELETE FROM relay_steps WHERE server_id = :server_id AND "
    db.run(sql + "run < :run - 1", **key)
    db.run(sql + "run = :run AND number <= :number", **key, number=number - WORDS_KEPT)


def steps(db: Session, server_id: int, run: int, most: int = WORDS_KEPT) -> list[Step]:
    """The last words of a run, in order."""
    rows = db.rows(
        """SELECT word, is_target FROM relay_steps WHERE server_id = :server_id AND run = :run
           ORDER BY number DESC LIMIT :most""",
        server_id=server_id,
        run=run,
        most=most,
    )
    return [Step(word, bool(is_target)) for word, is_target in reversed(rows)]
