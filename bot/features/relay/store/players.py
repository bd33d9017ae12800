"""Each player's part in a relay."""

from typing import NamedTuple

from bot.db.session import Session
from bot.features.relay.rules.relay import Verdict
from bot.features.servers.rules.members import Player
from bot.features.servers.store.bans import BANNED

PLAYERS_SHOWN = 5
_OWN = "server_id = :server_id AND user_id = :user_id"


class Part(NamedTuple):
    words: int = 0
    targets: int = 0
    is_out: bool = False
    rules_met: str = ""


class Leader(NamedTuple):
    name: str
    words: int


def part_of(db: Session, server_id: int, user_id: int) -> Part:
    sql = f"SELECT words, targets, is_out, rules_met FROM relay_players WHERE {_OWN}"
    return Part(*db.row(sql, server_id=server_id, user_id=user_id) or ())


def note_turn(db: Session, player: Player, verdict: Verdict, is_explained: bool) -> None:
    before = part_of(db, player.server_id, player.user_id)
    db.run(
        """INSERT INTO relay_players (server_id, user_id, words, targets, is_out, rules_met)
           VALUES (:server_id, :user_id, :words, :targets, :is_out, :rules_met)
           ON CONFLICT (server_id, user_id) DO UPDATE
           SET words = :words, targets = :targets, is_out = :is_out, rules_met = :rules_met""",
        server_id=player.server_id,
        user_id=player.user_id,
        words=before.words + verdict.is_accepted,
        targets=before.targets + (verdict is Verdict.TARGET),
        is_out=bool(before.is_out) or verdict is Verdict.NO_CLOSER,
        rules_met=f"{before.rules_met} {verdict}".strip() if is_explained else before.rules_met,
    )


def end_sitting_out(db: Session, server_id: int) -> None:
    db.run("UPDATE relay_players SET is_out = FALSE WHERE server_id = :id AND is_out", id=server_id)


def leaders(db: Session, server_id: int) -> list[Leader]:
    """Those who have played the most words in all runs."""
    rows = db.rows(
        f"""SELECT name, words FROM relay_players JOIN players USING (server_id, user_id)
            WHERE server_id = :server_id AND words > 0 AND user_id NOT IN {BANNED}
            ORDER BY words DESC, user_id LIMIT {PLAYERS_SHOWN}""",
        server_id=server_id,
    )
    return [Leader(*row) for row in rows]


def leaders_of_run(db: Session, server_id: int, run: int) -> list[Leader]:
    rows = db.rows(
        f"""SELECT name, COUNT(*) AS words FROM relay_steps JOIN players USING (server_id, user_id)
            WHERE server_id = :server_id AND run = :run AND user_id NOT IN {BANNED}
            GROUP BY user_id, name ORDER BY words DESC, user_id LIMIT {PLAYERS_SHOWN}""",
        server_id=server_id,
        run=run,
    )
    return [Leader(*row) for row in rows]
