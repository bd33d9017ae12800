"""Everything that is stored about one person."""

from bot.db.session import Row, Session
from bot.storage.conditions import IN_OWN_DUEL, IN_OWN_SERVER

# None of these holds another person's ID, or a puzzle's answer.
_QUERIES = {
    "servers": """SELECT server_id, name, seen_at, streak, best_streak, freezes, last_solved,
                         last_quit, quit_before
                  FROM players WHERE user_id = :user_id""",
    "results": f"""SELECT server_id, number, date, steps, hints, points, finished_at, is_voided
                   FROM results JOIN days USING (server_id, number)
                   WHERE {IN_OWN_SERVER} AND user_id = :user_id ORDER BY server_id, number""",
    "totals": f"""SELECT server_id, period, points FROM totals
                  WHERE {IN_OWN_SERVER} AND user_id = :user_id""",
    "games": """SELECT game_id, mode, drawn_for AS server_id, number, start_word, end_word, par,
                       status, is_shared, NULLIF(opened_at, 0) AS opened_at,
                       NULLIF(opened_in, 0) AS opened_in_server_id
                FROM games JOIN puzzles USING (puzzle_id) LEFT JOIN days USING (puzzle_id)
                WHERE user_id = :user_id ORDER BY game_id""",
    "moves": """SELECT game_id, step, word FROM games JOIN moves USING (game_id)
                WHERE user_id = :user_id ORDER BY game_id, step""",
    # The first stage has not paid for the next word.
    "hints": """SELECT game_id, word, stage, CASE stage WHEN 2 THEN next_word END AS next_word
                FROM games JOIN hints USING (game_id) WHERE user_id = :user_id""",
    "duels": f"""SELECT server_id, channel_id, challenger_id = :user_id AS is_challenger, status,
                       challenged_at, lapses_at, winner_id = :user_id AS is_winner
                FROM duels WHERE {IN_OWN_DUEL}""",
    "actions_as_admin": """SELECT server_id, done_at, action, number, detail FROM admin_actions
                           WHERE admin_id = :user_id""",
    "actions_on_results": """SELECT server_id, done_at, action, number FROM admin_actions
                             WHERE user_id = :user_id""",
    "played_marks": """SELECT server_id, number FROM played_marks JOIN days USING (puzzle_id)
                       WHERE user_id = :user_id""",
}


def everything(db: Session, user_id: int) -> dict[str, list[Row]]:
    return {name: db.rows(sql, user_id=user_id) for name, sql in _QUERIES.items()}
