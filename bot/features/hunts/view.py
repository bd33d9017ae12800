"""What a hunt adds to the board of a finished game, or of a climb."""

from asyncio import to_thread
from collections.abc import Container, Set
from itertools import chain

from bot.custom_ids import CustomId
from bot.engine.route_map import RouteMap
from bot.features.hunts.rules import FACE_DOWN, Outcome, has_hunt, is_climb
from bot.features.hunts.service import HuntService
from bot.features.hunts.wording import bonus_line, progress, verdict
from bot.features.play.rules.view import Action, BoardView, Markup
from bot.features.play.service.boards import Board
from bot.features.play.view.meanings import meaning_lines
from bot.locales import _, ngettext
from bot.sources.languages import all_shown

CLIMB = CustomId("hunt:climb", game=int)
MOST_WORDS_IN_A_LAYER, MOST_WORDS_IN_A_MAP = 12, 150
MOST_MEANINGS = 5


async def add_hunt(hunts: HuntService, board: Board, view: BoardView) -> None:
    """A front end that draws the map shows the progress and the button with it."""
    game, is_compact = board.game, view.markup.is_compact
    if not has_hunt(game) or not (is_compact or (is_climb(game) and view.is_finished)):
        return
    hunt = await hunts.of(game, with_map=is_compact and is_climb(game))
    if not hunt.total:
        return
    if view.finish and view.is_finished and is_climb(game):
        view.finish.announce(view.markup.strong(verdict(hunt)))
        view.finish.is_a_win = hunt.outcome in (Outcome.NEW, Outcome.LAST_OF_GOAL, Outcome.BONUS)
    summary = f"{progress(hunt)} {bonus_line(hunt.goal, hunt.bonus)}".rstrip()
    if not is_compact:
        view.notes += [] if hunt.is_on else [summary]
    elif hunt.is_on or is_climb(game):
        view.notes.append(f"🧭 {summary}")
        if hunt.map:
            view.notes += _map_lines(hunt.map, game.language)
            told = view.finish.meanings if view.finish else ()
            view.notes += await to_thread(map_meanings, hunt.map, hunt.blocked, view.markup, told)
    if hunt.is_on:
        label = _("Hunt again") if is_climb(game) else _("Hunt for more")
        view.actions.append(Action(label, CLIMB.of(game.id)))


def map_meanings(
    routes: RouteMap, blocked: Set[str], markup: Markup, told: Container[str] = ()
) -> list[str]:
    """Explains the first rare words that are face up, in small print. Call it in a thread."""
    lines = meaning_lines(chain(*routes.layers), routes.language, blocked, markup).values()
    return [f"-# {line}" for line in lines if line not in told][:MOST_MEANINGS]


def _map_lines(found: RouteMap, language: str) -> list[str]:
    """Lists the words at each step. Words are letters, so need no escaping."""
    layers, lines = found.layers[1:-1], []
    most = min(MOST_WORDS_IN_A_LAYER, MOST_WORDS_IN_A_MAP // len(layers))
    for step, layer in enumerate(layers, start=1):
        face_up = sorted(word for word in layer if not word.startswith(FACE_DOWN))
        shown = all_shown(face_up, language)
        words = shown[:most] + (["…"] if len(shown) > most else [])
        if hidden := len(layer) - len(shown):
            words.append(ngettext("*{n} hidden*", "*{n} hidden*", hidden))
        lines.append(f"`{step}` {' · '.join(words)}")
    return lines
