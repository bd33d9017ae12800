"""A server's races, its relay and its players' sign-ins, each beside a ledger of its own."""

from collections import Counter
from datetime import timedelta
from itertools import count
from random import Random

from bot.features.play.rules.requests import Visitor
from bot.features.play.service.games import GameAction
from bot.features.relay.rules.relay import Turn, Verdict
from bot.features.servers.rules.members import Player
from bot.features.webboard.rules import AccessError
from bot.sources.languages import built_in
from tests.endurance.ledger import RaceLedger, RelayLedger

RELAY_PLAYERS, TURNS_IN_A_SITTING = range(101, 113), 12
DAYS_BETWEEN_VISITS = [0, 1, 2, 30, 88, 91, 120]


class Pastime:
    """It has chance of its own, so that the words which the bot draws change no other story."""

    def __init__(self, community, seed):
        self.community, self.seen, self.rng = community, community.seen, Random(seed)
        self.id, self.members = community.id, [*community.members]

    @property
    def features(self):
        return self.community.features


class Races(Pastime):
    """A race has one round. Its racers solve it in turn, but the last may give up."""

    def __init__(self, community, seed):
        super().__init__(community, seed)
        self.ledger, self.race_id, self.racers = RaceLedger(), None, []

    async def begin(self):
        self.racers = self.rng.sample(self.members, self.rng.choice([1, 2, 3, 3]))
        starter, *others = (Player(self.id, each, "name") for each in self.racers)
        lobby = self.features.races.lobby
        view, is_new = await lobby.open(starter, self.community.server.channel.id, 1, 300)
        assert is_new
        self.race_id = view.race.id
        for player in others:
            await lobby.join(self.race_id, player)
        await lobby.start(self.race_id, starter, is_moderator=False)

    async def play(self):
        view, games = (
            await self.features.races.service.current(self.race_id),
            self.features.play.games,
        )
        solvers = self.racers[: len(self.racers) - (self.rng.random() < 0.3)]
        for racer in self.racers:
            action = GameAction(view.racer(racer).game_id, racer, self.id)
            if racer in solvers:
                await games.guess_in(action, " ".join(view.puzzle.ladder))
            else:
                await games.guess_in(action, view.puzzle.ladder[1])
                await games.give_up(action)
        self.seen["races won"] += self.ledger.note(
            self.racers, solvers, self.community.ledger.banned
        )

    async def check(self):
        for each in self.members:
            record = await self.features.races.service.record(self.id, each)
            assert record == (self.ledger.played[each], self.ledger.won[each])

    def check_podiums(self, custom_ids):
        podiums = Counter(each for each in custom_ids if each.startswith("race:rematch:"))
        assert [*podiums.values()] == [1] * self.ledger.podiums


class Relay(Pastime):
    """The ledger is told which turns were accepted, and each par. It works out all the rest."""

    def __init__(self, community, seed):
        super().__init__(community, seed)
        self.ledger, self.language, self.turn_ids = None, None, count(1)

    async def check(self):
        relay = await self.features.relay.service.current(self.id)
        if self.ledger is None:
            self.ledger = RelayLedger(relay.par)
        elif self.language != self.community.language:
            self.ledger.set_target(relay.par)
        self.language, ledger = self.community.language, self.ledger
        assert relay.language == self.language
        assert (relay.run, relay.targets, relay.record) == (
            ledger.run,
            ledger.targets,
            ledger.record,
        )
        assert relay.steps_left == ledger.steps_left
        return relay

    async def play(self, now):
        """In one sitting they all head for the target, or all wander until the steps run out."""
        rng, service = Random(self.rng.random()), self.features.relay.service
        is_aimless, is_ended_by_a_moderator = rng.random() < 0.6, rng.random() < 0.2
        if self.ledger.run == 1:  # So that even a short story has a record.
            is_aimless, is_ended_by_a_moderator = False, True
        for number, user_id in enumerate(rng.sample(RELAY_PLAYERS, TURNS_IN_A_SITTING)):
            relay, sent_at = await self.check(), int(now.timestamp()) + 3 * number
            word = self.next_word(relay, is_aimless, rng)
            turn = Turn(next(self.turn_ids), Player(self.id, user_id, "name"), word, sent_at)
            outcome = await service.take_turn(turn)
            if outcome.verdict.is_accepted:
                assert (outcome.verdict is Verdict.TARGET) == (word == relay.target)
                self.seen[self.ledger.note(user_id, word == relay.target, outcome.relay.par)] += 1
        if is_ended_by_a_moderator:
            await service.start_afresh(self.id, self.ledger.run)
            self.ledger.begin_run((await service.current(self.id)).par)
        self.seen["relay records"] = max(self.seen["relay records"], self.ledger.record)
        for user_id in RELAY_PLAYERS:
            part = await self.features.relay.news.part_of(self.id, user_id)
            assert part.words == self.ledger.words[user_id]

    def next_word(self, relay, is_aimless, rng):
        lexicon = built_in(relay.language)
        links = lexicon.links(len(relay.word))
        onward = sorted(links[relay.word])
        if not is_aimless:
            ring, reached = {relay.target}, {*relay.leg, *lexicon.quiet}
            while ring and ring.isdisjoint(onward):
                reached |= ring
                ring = {each for word in ring for each in links[word]} - reached
            onward = sorted(ring.intersection(onward)) or onward
        return rng.choice(onward)


class SignIn(Pastime):
    """One player's browser. A token lasts a day, and a sign-in 90 days from the last visit."""

    def __init__(self, community, seed):
        super().__init__(community, seed)
        self.visitor = Visitor(self.members[0], "name", self.id, None, True, None)
        self.cookie = self.token = self.visited_at = self.returns_at = None

    async def live(self, now):
        board = self.features.webboard
        for tokens in (board.sessions.tokens, board.browsers.cookies):
            tokens.use_secret("the bot's token")  # As a bot with a web board does when it starts.
        if self.token and now - self.visited_at >= timedelta(days=1):
            assert not await self.is_token_good()
            self.token = None
            self.seen["tokens expired"] += 1
        if self.returns_at and now < self.returns_at:
            return
        browser = self.cookie and await board.browsers.with_cookie(self.cookie)
        if self.cookie:
            assert bool(browser) == (now - self.visited_at < timedelta(days=90))
            self.seen["sign-ins kept" if browser else "sign-ins expired"] += 1
        if browser:
            self.token = await board.browsers.resume(browser, None, None)
        else:
            self.token = await board.sessions.token_for(self.visitor)
            self.cookie = await board.browsers.sign_in(self.visitor, self.token, None)
        assert await self.is_token_good()
        is_first = self.visited_at is None
        away = 1 if is_first else self.rng.choice(DAYS_BETWEEN_VISITS)
        self.visited_at, self.returns_at = now, now + timedelta(days=away, hours=5)

    async def is_token_good(self):
        try:
            visitor = await self.features.webboard.sessions.visitor(self.token)
        except AccessError:
            return False
        return (visitor.user_id, visitor.server_id) == (self.visitor.user_id, self.id)
