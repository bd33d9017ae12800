"""Two months in three servers, checked against a calculation that shares no code with the bot."""

import csv
import re
from calendar import WEDNESDAY
from datetime import UTC, date, datetime, timedelta
from itertools import pairwise
from random import Random
from string import ascii_lowercase
from zoneinfo import ZoneInfo

import networkx as nx
import pytest

from bot.features.scores.service.export import stream_results
from bot.sources.languages import english as lexicon
from tests.world import Server, plain, text_of

pytestmark = pytest.mark.slow

# New York's clocks go forward on 8 March, London's on 29 March, and Auckland's back on 5 April.
START = datetime(2026, 2, 20, 20, tzinfo=UTC)
END = START + timedelta(days=60)
PLACES = [("America/New_York", 9), ("Europe/London", 0), ("Pacific/Auckland", 18)]
OUTAGE = datetime(2026, 3, 17, 16, tzinfo=UTC), datetime(2026, 3, 19, 16, tzinfo=UTC)
KEENNESS = {"ann": 1.0, "ben": 0.92, "cy": 0.6}
PARS = [4, 4, 5, 5, 5, 6, 6]


def word_graph():
    words, graph = lexicon().levels(4), nx.Graph()
    for word in words:
        changes = (word[:i] + c + word[i + 1 :] for i in range(4) for c in ascii_lowercase)
        graph.add_edges_from((word, other) for other in changes if other in words and other != word)
    return graph


def detour(graph, ladder):
    """The ladder with one needless step, if it has room for one."""
    for i, pair in enumerate(pairwise(ladder), start=1):
        if spare := sorted(set(nx.common_neighbors(graph, *pair)) - set(ladder)):
            return [*ladder[:i], spare[0], *ladder[i:]]
    return ladder


class Ledger:
    """What one server's posts and boards ought to show."""

    def __init__(self, server, zone, hour):
        self.server, self.zone, self.hour = server, ZoneInfo(zone), hour
        self.players = {name: server.member(name) for name in KEENNESS}
        self.first = self.date_at(START)
        self.results = {name: {} for name in KEENNESS}  # date: (steps or None, par, points)
        self.expected_posts = []
        self.pairs = set()
        self.freezes_used = self.streaks_broken = 0

    def date_at(self, moment):
        return (
            moment.astimezone(self.zone).replace(tzinfo=None) - timedelta(hours=self.hour)
        ).date()

    def begins(self, day):
        return datetime(day.year, day.month, day.day, self.hour, tzinfo=self.zone).astimezone(UTC)

    def was_down(self, day):
        overlap = min(self.begins(day + timedelta(1)), OUTAGE[1]) - max(self.begins(day), OUTAGE[0])
        return overlap > timedelta(hours=6)

    def streak(self, name, now):
        length = freezes = 0
        day = self.first
        last_solve = max((d for d, r in self.results[name].items() if r[0]), default=day)
        while self.begins(day) <= now:
            result = self.results[name].get(day)
            is_closed = now >= self.begins(day + timedelta(1)) + timedelta(hours=1)
            is_closed |= day < last_solve
            if result and result[0]:
                length += 1
                if length % 7 == 0 and freezes < 2:
                    freezes += 1
            elif (result or is_closed) and not self.was_down(day):
                if freezes:
                    freezes -= 1
                    self.freezes_used += 1
                else:
                    self.streaks_broken += length > 0
                    length = 0
            day += timedelta(1)
        return length

    def table(self, period, now):
        today = self.date_at(now)
        belongs = {
            "today": lambda day: day == today,
            "week": lambda day: day.isocalendar()[:2] == today.isocalendar()[:2],
            "month": lambda day: day.month == today.month,
            "all": lambda day: True,
        }
        scores = {}
        for name, results in self.results.items():
            if period == "streak":
                scores |= {name: streak} if (streak := self.streak(name, now)) else {}
            elif points := [result[2] for day, result in results.items() if belongs[period](day)]:
                scores[name] = sum(points)
        return sorted(
            (1 + sum(other > score for other in scores.values()), name, score)
            for name, score in scores.items()
        )

    async def play(self, graph, rng, now):
        server, today = self.server, self.date_at(now)
        card = server.cards(server.posts)[-1]
        start, end, par = re.search(r"(\w+) → (\w+) · par (\d)", plain(card).lower()).groups()
        par = int(par)
        is_themed = today.weekday() == WEDNESDAY
        rarest = 35 if is_themed else 20
        known = graph.subgraph(w for w, level in lexicon().levels(4).items() if level <= rarest)
        shortest = nx.shortest_path(graph, start, end)
        assert is_themed or par == PARS[today.weekday()]
        assert par == len(shortest) - 1 == nx.shortest_path_length(known, start, end)
        assert frozenset([start, end]) not in self.pairs
        self.pairs.add(frozenset([start, end]))

        for name, player in self.players.items():
            if rng.random() > KEENNESS[name]:
                continue
            if name != "ann" and rng.random() < 0.08:
                board = await server.give_up(await server.click(card, "Play", player), player)
                self.results[name][today] = None, par, 0
                assert "0 points" in text_of(board)
                continue
            ladder = shortest
            for _ in range(rng.choice([0, 0, 0, 1, 2, 6])):
                ladder = detour(graph, ladder)
            steps = len(ladder) - 1
            points = max(1, 10 - 2 * (steps - par))
            self.results[name][today] = steps, par, points
            board = await server.slash("guess", by=player, words=" ".join(ladder))
            assert f"**{points} point" in text_of(board)
            assert re.search(r"Streak: (\d+)", text_of(board))[1] == str(self.streak(name, now))

    async def check_boards(self, now):
        for period in ["today", "week", "month", "all", "streak"]:
            board = await self.server.slash("leaderboard", period=period)
            shown = re.findall(r"`(\d+)` (\w+) · (\d+)", plain(board))
            assert shown == sorted(shown, key=lambda row: int(row[0]))
            assert sorted((int(rank), name, int(score)) for rank, name, score in shown) == (
                self.table(period, now)
            ), (self.zone, period, now)

    def check_posts(self):
        heading = "**Daily #{}** · {:%a} {} {:%b}"
        assert [
            (card.created_at, text_of(card).splitlines()[0].rpartition(" · ")[0])
            for card in self.server.cards(self.server.posts)
        ] == [
            (at, heading.format((day - self.first).days + 1, day, day.day, day))
            for at, day in self.expected_posts
        ]

    async def check_export(self, location):
        exported = csv.DictReader(
            "".join(stream_results(location, self.server.guild.id)).splitlines()
        )
        assert {
            (row["name"], date.fromisoformat(row["date"])): (
                int(row["steps"]) if row["steps"] else None,
                int(row["par"]),
                int(row["points"]),
            )
            for row in exported
        } == {(name, day): r for name, days in self.results.items() for day, r in days.items()}


async def test_sixty_days(open_world):
    world, rng, graph = await open_world(start=START), Random(7), word_graph()
    ledgers = [Ledger(Server(world), *place) for place in PLACES]
    for ledger, (zone, hour) in zip(ledgers, PLACES, strict=True):
        server = ledger.server
        server.posts = server.guild.create_text_channel("daily")
        await server.slash("setup", by=server.admin, channel=server.posts, timezone=zone, hour=hour)

    now, restarts = START, 0
    while now < END:
        for ledger in ledgers:
            today = ledger.date_at(now)
            if not ledger.expected_posts or ledger.expected_posts[-1][1] != today:
                ledger.expected_posts.append((now, today))
                await ledger.play(graph, rng, now)
                await ledger.check_boards(now)
        if rng.random() < 0.08:
            await world.restart()
            restarts += 1

        next_day = min(each.begins(each.date_at(now) + timedelta(1)) for each in ledgers)
        if now < OUTAGE[0] < next_day:
            await world.wait(seconds=(OUTAGE[0] - now).total_seconds())
            await world.restart(seconds=(OUTAGE[1] - OUTAGE[0]).total_seconds())
        else:
            await world.wait(
                seconds=(min(next_day, END - timedelta(minutes=1)) - now).total_seconds()
            )
        now = world.env.now()
        if next_day >= END:
            break

    for ledger in ledgers:
        ledger.check_posts()
        await ledger.check_boards(now)
        await ledger.check_export(world.location)
        # The story must have held the things that it is meant to test.
        assert len(ledger.expected_posts) >= 59
        assert ledger.streak("ann", now) == len(ledger.expected_posts)
        assert ledger.freezes_used
        assert ledger.streaks_broken
        lengths = {b[0] - a[0] for a, b in pairwise(ledger.expected_posts)}
        assert lengths & {timedelta(hours=23), timedelta(hours=25)}
    assert restarts > 5
