"""What the web board asks about games, beyond what play offers."""

from bot.db.session import Row, Session
from bot.features.play.rules.game import Status
from bot.features.play.rules.modes import ModeRules, mode_with
from bot.features.play.rules.requests import Visitor
from bot.features.webboard.rules import Climber

_OWN_GAME = """SELECT mode, drawn_for FROM games JOIN puzzles USING (puzzle_id)
               WHERE game_id = :game_id AND user_id = :user_id"""


def is_open_to(db: Session, visitor: Visitor, game_id: int) -> bool:
    """Whether the game is the visitor's own, and of their session's server or global."""
    game = db.row(_OWN_GAME, game_id=game_id, user_id=visitor.user_id)
    return game is not None and (_is_global(game) or game["drawn_for"] == visitor.server_id)


def latest_climbers(db: Session, puzzle_id: int, mode: type[ModeRules], most: int) -> list[Climber]:
    rows = db.rows(
        """SELECT games.user_id, name, status,
               (SELECT COUNT(*) FROM moves WHERE moves.game_id = games.game_id) AS steps
           FROM games JOIN puzzles USING (puzzle_id)
               JOIN players ON players.server_id = drawn_for AND players.user_id = games.user_id
           WHERE puzzle_id = :puzzle_id AND mode = :mode AND (:with_banned OR NOT EXISTS (
               SELECT 1 FROM bans WHERE bans.server_id = drawn_for AND bans.user_id = games.user_id
           ))
           ORDER BY opened_at DESC LIMIT :most""",
        puzzle_id=puzzle_id,
        mode=mode.key,
        with_banned=mode.shows_banned_players,
        most=most,
    )
    return [Climber(r["user_id"], r["name"], r["steps"], Status(r["status"])) for r in rows]


def server_of(db: Session, user_id: int, game_id: int) -> int | None:
    """The server of one of the user's own games, or 0 for a DM's. A global game has none."""
    game = db.row(_OWN_GAME, game_id=game_id, user_id=user_id)
    return None if game is None or _is_global(game) else game["drawn_for"] or 0


def _is_global(game: Row) -> bool:
    return game["drawn_for"] is None and mode_with(game["mode"]).is_global
