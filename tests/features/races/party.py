"""A race in the test server, with each racer's private message."""

from tests.world import buttons


class Party:
    def __init__(self, world, card):
        self.world, self._card, self._boards = world, card, {}

    @classmethod
    async def open(cls, world, *others, rounds=2, seconds=30):
        party = cls(world, await world.slash("race", rounds=rounds, seconds=seconds))
        for player in others:
            await party.press("Join", player)
        return party

    @classmethod
    async def in_round_one(cls, world, *others, **shape):
        party = await cls.open(world, *others, **shape)
        await party.press("Start")
        await party.wait(5)
        return party

    @property
    def card(self):
        return next(each for each in self.world.public() if each.id == self._card.id)

    def board(self, player=None):
        """Their private message as it now stands."""
        player = player or self.world.alice
        history = self.world.channel.history(viewer=player)
        return next(each for each in history if each.id == self._boards[player.id])

    def podiums(self):
        return [each for each in self.world.public() if "Rematch" in buttons(each)]

    async def press(self, label, player=None):
        answer = await self.world.click(self.card, label, player)
        self._boards[(player or self.world.alice).id] = answer.id
        return answer

    async def wait(self, seconds):
        """Passes each second in turn, since a race sets its next timer as it meets one."""
        for _ in range(seconds):
            await self.world.wait(seconds=1)

    def answer(self):
        [(ladder,)] = self.world.sql(
            """SELECT ladder FROM races JOIN puzzles USING (puzzle_id)
               ORDER BY race_id DESC LIMIT 1"""
        )
        return ladder.split()

    async def solve(self, player=None):
        return await self.world.guess_in_box(self.board(player), " ".join(self.answer()), player)

    async def step(self, player=None):
        return await self.world.guess_in_box(self.board(player), self.answer()[1], player)

    def state(self):
        [row] = self.world.sql(
            "SELECT phase, round, ending FROM races ORDER BY race_id DESC LIMIT 1"
        )
        return row

    def scores(self):
        return dict(self.world.sql("SELECT user_id, points FROM racers"))
