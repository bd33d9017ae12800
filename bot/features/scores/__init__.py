"""The daily's results: totals, streaks, leaderboards, stats and moderation."""
