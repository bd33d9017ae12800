"""A hunt has no table. Each climb is a game, and one that was given up marks the hunt's end."""

from dataclasses import replace
from itertools import groupby

from bot.db.session import Session
from bot.features.play.rules.game import Daily, Game, Ladder, Status
from bot.features.play.rules.modes import DAILY
from bot.features.servers.store.bans import BANNED


def set_deadline(db: Session, climb: Game, closes_at: int | None) -> Game:
    db.run("UPDATE games SET deadline = :at WHERE game_id = :id", id=climb.id, at=closes_at)
    return replace(climb, closes_at=closes_at)


def routes_hunted(db: Session, daily: Daily) -> list[tuple[str, Ladder]]:
    """The name and ladder of each new find that was made while the daily was open.

    A player's own first route is no find, and nor is the answer that they were shown instead.
    """
    rows = db.rows(
        f"""SELECT game_id, games.user_id, name, mode, status, word
           FROM games LEFT JOIN moves USING (game_id)
               JOIN players ON players.server_id = :server_id AND players.user_id = games.user_id
           WHERE puzzle_id = :puzzle_id AND games.user_id IN (
                   SELECT user_id FROM games WHERE puzzle_id = :puzzle_id AND mode = 'hunt')
               AND games.user_id NOT IN {BANNED}
               AND (mode = 'daily' AND NOT is_voided
                    OR mode = 'hunt' AND status = 'solved' AND deadline IS NOT NULL)
           ORDER BY game_id, step""",
        server_id=daily.server_id,
        puzzle_id=daily.puzzle_id,
    )
    puzzle, finds = daily.puzzle, []
    seen: dict[int, set[Ladder]] = {}
    for _game_id, group in groupby(rows, key=lambda row: row["game_id"]):
        moves = [*group]
        user_id, name, mode, status = (
            moves[0][key] for key in ("user_id", "name", "mode", "status")
        )
        ladder = (puzzle.start, *(move["word"] for move in moves))
        is_at_par = status == Status.SOLVED and len(ladder) == len(puzzle.ladder)
        if mode == DAILY:
            seen[user_id] = {ladder if is_at_par else puzzle.ladder}
        elif is_at_par and user_id in seen and ladder not in seen[user_id]:
            seen[user_id].add(ladder)
            finds.append((name, ladder))
    return finds
