"""SQL conditions that several queries must agree on."""

IN_OWN_SERVER = "server_id IN (SELECT server_id FROM players WHERE user_id = :user_id)"
IN_OWN_DUEL = "(challenger_id = :user_id OR opponent_id = :user_id)"

# The server where a question is asked, and those that the asker has played in lately.
IN_GUARDED_SERVER = """days.server_id IN (
    SELECT server_id FROM players WHERE user_id = :user_id AND seen_at >= :seen_since
    UNION SELECT :server_id)"""
