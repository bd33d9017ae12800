"""A race in the real process, with each racer's link to the web board."""

from urllib.parse import parse_qs, urlsplit

from tests.features.webboard.rig import Client, token_of
from tests.hosting.launcher import until
from tests.hosting.payloads import ALICE


class WebParty:
    """Alice opens the race. `messages` holds each racer's private message, to await its edits."""

    def __init__(self, host, card):
        self.host, self.card, self.messages, self.links = host, card, {}, {}

    @classmethod
    async def open(cls, host, *others, rounds=1, seconds=120):
        await host.ready()
        card = await host.server.say(f"!race {rounds} {seconds}")
        party = cls(host, card)
        for user_id in (ALICE, *others):
            await party.join(user_id)
        return party

    async def join(self, user_id):
        """Presses the card's first button, which is Join and then Play."""
        self.messages[user_id] = self.host.server.press(self.card, self.card.labels[0], by=user_id)
        message = await self.messages[user_id]
        self.links[user_id] = getattr(message, "link", None)
        return message

    async def start(self):
        await self.host.server.press(self.card, self.card.labels[1])

    async def round(self, number):
        """Waits for it to begin, and returns its ladder at par."""
        sql = """SELECT ladder FROM races JOIN puzzles USING (puzzle_id)
                 WHERE phase = 'round' AND round = ?"""
        return (await until(lambda: self.host.sql(sql, number)))[0][0].split()

    async def solve(self, ladder, *user_ids):
        for user_id in user_ids:
            await self.host.guess(" ".join(ladder), by=user_id)


class RaceClient(Client):
    """What the race's page does, with no browser."""

    def __init__(self, http, link, race=None):
        self.http, self.origin, self.token = http, link.split("/#")[0], token_of(link)
        self.race = race or int(parse_qs(urlsplit(link).fragment)["match"][0])
        self.game, self.heard = None, ""

    async def socket(self):
        live = await self.http.ws_connect(f"{self.origin}/api/races/live", origin=self.origin)
        await live.send_json({"token": self.token, "race": self.race})
        return live
