"""Made-up players for the demo, who play real games through the real services."""

import asyncio
from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress
from functools import partial
from random import Random

from bot.engine.lexicon import Lexicon
from bot.engine.query import Query
from bot.engine.solver import Solution, neighbors
from bot.errors import InputError
from bot.features.play.rules.game import Game, Status
from bot.features.play.service.games import GameAction
from bot.features.races.rules import Phase
from bot.features.races.store import races
from bot.features.relay.rules.relay import Relay
from bot.features.servers.rules.members import Player
from bot.features.words.rules.vocabulary import Vocabulary
from bot.hosting.wiring import Features

ANIMALS = """Otter Heron Badger Lynx Wren Newt Stoat Finch Hare Mole Raven Seal Toad Vole Crane
    Gecko Ibis Koala Lemur Moose Panda Quail Robin Tapir"""
NAMES = [f"{animal} (sample)" for animal in ANIMALS.split()]
# In a race, each of the first few samples thinks for about this many seconds before a step.
PACES = (7, 9, 11, 14)
SHORT_ROUND = 60  # They think faster in a round of fewer seconds than this.
HURRIED_PACE = 1.5  # Once the people have finished, so that they do not wait long.
FALLIBILITY, CHANCE_OF_A_WRONG_TURN = 0.4, 0.15
SECONDS_BETWEEN_LOOKS = 0.5
SECONDS_FOR_A_RELAY_TURN = (2, 4)


async def plan_ladder(features: Features, game: Game, fallibility: float, rng: Random) -> list[str]:
    """Thinking only of everyday words, and overlooking some, costs a step now and then."""
    overlooked = tuple(word for word in game.puzzle.ladder[1:-1] if rng.random() < fallibility)
    query = Query(game.puzzle.start, game.puzzle.end, everyday=True, avoid=overlooked)
    find = _detour if rng.random() < fallibility / 2 else _best_ladder
    ladder = await features.play.snapshots.use(game, partial(find, query))
    return ladder or [*game.puzzle.ladder]


def _best_ladder(query: Query, lexicon: Lexicon) -> list[str] | None:
    return Solution(lexicon, query).best


def _detour(query: Query, lexicon: Lexicon) -> list[str] | None:
    solution = Solution(lexicon, query)
    best = solution.best
    return best and next((each for each in solution.longer() if len(each) > len(best)), best)


async def join_every_race(features: Features, server_id: int) -> None:
    """Runs until it is cancelled."""
    joined: set[int] = set()
    async with asyncio.TaskGroup() as racing:
        while True:
            for race in await features.runtime.database.read(
                partial(races.open_for, server_id=server_id)
            ):
                if race.id not in joined:
                    joined.add(race.id)
                    for user_id, (name, pace) in enumerate(zip(NAMES, PACES, strict=False), 1):
                        racer = _SampleRacer(features, Player(server_id, user_id, name), pace)
                        racing.create_task(racer.race(race.id))
            await asyncio.sleep(SECONDS_BETWEEN_LOOKS)


class _SampleRacer:
    def __init__(self, features: Features, player: Player, pace: float) -> None:
        self._features = features
        self._player = player
        self._pace = pace
        self._rng = Random()
        self._plans: dict[int, list[str]] = {}  # By the game's ID.

    async def race(self, race_id: int) -> None:
        """Plays until the race is over, or only samples are left in it."""
        lobby, service = self._features.races.lobby, self._features.races.service
        await asyncio.sleep(self._rng.uniform(0.5, 4))
        with suppress(InputError):  # The race was cancelled, or an admin erased it.
            await lobby.join(race_id, self._player)
            thought, needed = 0.0, self._rng.uniform(0.6, 1.4)
            while (view := await service.current(race_id)) and view.race.ending is None:
                people = [each for each in view.present if each.user_id > len(NAMES)]
                own = view.racer(self._player.user_id)
                if not (people and own):
                    await lobby.leave(race_id, self._player)
                    return
                is_last = all(each.status is not Status.PLAYING for each in people)
                pace = self._pace * min(1, view.race.seconds / SHORT_ROUND)
                thought += SECONDS_BETWEEN_LOOKS / (HURRIED_PACE if is_last else pace)
                if view.race.phase is not Phase.ROUND or own.status is not Status.PLAYING:
                    thought = 0
                elif own.game_id and thought >= needed:
                    await self._move(GameAction(own.game_id, own.user_id, self._player.server_id))
                    thought, needed = 0, self._rng.uniform(0.6, 1.4)
                await asyncio.sleep(SECONDS_BETWEEN_LOOKS)

    async def _move(self, action: GameAction) -> None:
        """Takes the plan's next step, or a wrong turn, or takes a wrong turn back."""
        play, rng = self._features.play, self._rng
        game = await play.games.game(action)
        if game.id not in self._plans:
            self._plans[game.id] = await plan_ladder(self._features, game, FALLIBILITY, rng)
        plan, word = self._plans[game.id], game.ladder[-1]
        if word not in plan:
            await play.games.undo(action, game.version)
            return
        choices = [plan[plan.index(word) + 1]]
        if rng.random() < CHANCE_OF_A_WRONG_TURN:
            near = await play.snapshots.use(game, partial(neighbors, word=word))
            choices = [each for each in near if each not in plan] or choices
        await play.games.guess_in(action, rng.choice(choices))


async def answer_relay_turns(
    features: Features,
    server_id: int,
    sample_ids: Collection[int],
    type_word: Callable[[int, str], Awaitable[None]],
) -> None:
    """Follows each person's turn with a sample's, and plays on while that person sits out."""
    rng, person_id = Random(), 0
    while True:
        await asyncio.sleep(rng.uniform(*SECONDS_FOR_A_RELAY_TURN))
        relay = await features.relay.service.current(server_id)
        if relay is None or relay.last_player_id is None:
            continue
        if relay.last_player_id not in sample_ids:
            person_id = relay.last_player_id
        elif not (await features.relay.news.part_of(server_id, person_id)).is_out:
            continue
        word = await features.words.vocabularies.use(server_id, partial(_next_word, relay))
        await type_word(rng.choice([*{*sample_ids} - {relay.last_player_id}]), word)


def _next_word(relay: Relay, words: Vocabulary) -> str:
    query = Query(relay.word, relay.target, avoid=relay.leg[:-1])
    everyday = _best_ladder(query._replace(everyday=True), words.lexicon)
    return (everyday or _best_ladder(query, words.lexicon) or [relay.word, relay.target])[1]
