"""A server's own words: seeing them, ruling on them and resetting them."""

from asyncio import to_thread
from dataclasses import dataclass, field
from functools import partial

from bot.core.moderation import Action, Admin
from bot.core.rulings import Rulings, check_fit_for_built_in, words_to_rule_on
from bot.core.upload import as_file
from bot.core.vocabulary import Packed, Vocabulary
from bot.db.database import Database
from bot.db.session import Session
from bot.engine.puzzles import LENGTHS
from bot.errors import InputError
from bot.runtime.clock import Clock
from bot.services.vocabularies import Vocabularies
from bot.storage import admin_actions, servers, word_lists


@dataclass(frozen=True, slots=True)
class Supply:
    """`puzzles` counts the fair ones by length. The daily has `length` letters, though the
    settings ask for `wanted_length`, and one of `dailies` pairs at these `pars`.
    """

    puzzles: dict[int, int]
    wanted_length: int
    length: int
    pars: list[int]
    dailies: int


@dataclass(frozen=True, slots=True)
class WordsOverview:
    own_list: word_lists.ListInfo | None
    rulings: Rulings
    supply: Supply


@dataclass(frozen=True, slots=True)
class Dropped:
    """What a reset takes away."""

    rulings: Rulings
    own_list: word_lists.ListInfo | None = None
    packed: Packed = field(default_factory=dict)


class WordsService:
    def __init__(self, database: Database, vocabularies: Vocabularies, clock: Clock) -> None:
        self._database = database
        self._vocabularies = vocabularies
        self._clock = clock

    async def overview(self, server_id: int) -> WordsOverview:
        def stored(db: Session) -> tuple[word_lists.ListInfo | None, Rulings, int]:
            length = servers.settings(db, server_id).length
            return word_lists.info(db, server_id), word_lists.rulings(db, server_id), length

        own_list, rulings, length = await self._database.read(stored)
        supply = await self._vocabularies.use(server_id, partial(supply_of, length))
        return WordsOverview(own_list, rulings, supply)

    async def rule(self, admin: Admin, text: str, is_allowed: bool) -> dict[str, bool]:
        """Each word, with whether it was a word here before."""
        words, server_id = words_to_rule_on(text), admin.server_id
        before = await self._vocabularies.use(
            server_id, lambda vocabulary: {word: word in vocabulary.lexicon for word in words}
        )

        def store(db: Session) -> None:
            if is_allowed and not word_lists.info(db, server_id):
                check_fit_for_built_in(words, self._vocabularies.built_in.lexicon.blocked)
            word_lists.rulings(db, server_id).check_room(words)
            servers.ensure(db, server_id)
            word_lists.rule(db, server_id, words, is_allowed)
            action = Action.ALLOW if is_allowed else Action.BLOCK
            admin_actions.record(db, admin, self._clock(), action, detail=" ".join(words))

        await self._vocabularies.change(server_id, store)
        return before

    async def copy(self, server_id: int) -> tuple[Dropped, str]:
        """What a reset would take away, and its list as a file that is fit to upload again."""
        held = await self._database.read(lambda db: _to_drop(db, server_id))
        return held, await to_thread(as_file, held.packed) if held.packed else ""

    async def reset(self, admin: Admin, copied: Dropped | None = None) -> Dropped:
        """With `copied`, only if that is still all that it takes away."""
        server_id = admin.server_id

        def remove(db: Session) -> Dropped:
            dropped = _to_drop(db, server_id)
            if copied and copied != dropped:
                raise InputError("The words changed while I copied them. Please reset again.")
            rulings = dropped.rulings
            word_lists.remove_list(db, server_id)
            word_lists.remove_rulings(db, server_id, rulings.allowed | rulings.blocked)
            admin_actions.record(db, admin, self._clock(), Action.RESET)
            return dropped

        return await self._vocabularies.change(server_id, remove)

    async def reset_words(self, admin: Admin, text: str) -> Dropped:
        """Takes back the rulings on these words alone."""
        words, server_id = words_to_rule_on(text), admin.server_id

        def remove(db: Session) -> Dropped:
            taken_back = word_lists.rulings(db, server_id).on(words)
            word_lists.remove_rulings(db, server_id, words)
            admin_actions.record(db, admin, self._clock(), Action.RESET, detail=" ".join(words))
            return Dropped(taken_back)

        return await self._vocabularies.change(server_id, remove)


def _to_drop(db: Session, server_id: int) -> Dropped:
    own_list, rulings = word_lists.info(db, server_id), word_lists.rulings(db, server_id)
    if not (own_list or rulings):
        raise InputError("This server has the built-in words already.")
    return Dropped(rulings, own_list, word_lists.packed(db, server_id))


def supply_of(wanted_length: int, vocabulary: Vocabulary) -> Supply:
    daily = vocabulary.playable_stock(wanted_length)
    return Supply(
        {length: size for length in LENGTHS if (size := vocabulary.stock(length).size)},
        wanted_length,
        daily.length,
        daily.daily_pars,
        sum(len(daily.by_par[par]) for par in daily.daily_pars),
    )
