"""What the web board asks about games, beyond what play offers."""

from bot.db.session import Session
from bot.features.play.rules.game import Mode, Status
from bot.features.play.store.games import in_mode
from bot.features.webboard.rules import Climber, Visitor


def is_open_to(db: Session, visitor: Visitor, game_id: int) -> bool:
    """Whether the game is the visitor's own, in their session's server or at home in any."""
    found = db.row(
        """SELECT 1 FROM games JOIN puzzles USING (puzzle_id)
           WHERE game_id = :game_id AND user_id = :user_id AND (COALESCE(drawn_for, 0) = :server
               OR drawn_for IS NULL AND mode IN ('world', 'hunt'))""",
        game_id=game_id,
        user_id=visitor.user_id,
        server=visitor.server_id or 0,
    )
    return found is not None


def latest_climbers(db: Session, puzzle_id: int, mode: Mode, most: int) -> list[Climber]:
    rows = db.rows(
        f"""SELECT games.user_id, name, status,
               (SELECT COUNT(*) FROM moves WHERE moves.game_id = games.game_id) AS steps
           FROM games JOIN puzzles USING (puzzle_id)
               JOIN players ON players.server_id = drawn_for AND players.user_id = games.user_id
           WHERE puzzle_id = :puzzle_id AND {in_mode(mode)} AND (mode = 'duel' OR NOT EXISTS (
               SELECT 1 FROM bans WHERE bans.server_id = drawn_for AND bans.user_id = games.user_id
           ))
           ORDER BY opened_at DESC LIMIT :most""",
        puzzle_id=puzzle_id,
        most=most,
    )
    return [Climber(r["user_id"], r["name"], r["steps"], Status(r["status"])) for r in rows]
