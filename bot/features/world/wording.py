"""The world daily in plain text, for chat and for the web board."""

from collections import Counter
from collections.abc import Mapping

from bot.features.play.rules.game import Game
from bot.features.scores.rules.spread import LAST_BAND
from bot.features.scores.wording import band_label
from bot.features.world.rules import GAVE_UP, WorldView, band_of, share_beaten
from bot.locales import _, ngettext, percentage


def world_name(view: WorldView) -> str:
    return _("World daily #{number}", number=view.day.number)


def cost_of_giving_up() -> str:
    return _("You cannot try this puzzle again, and it counts as a missed day.")


def comparison(game: Game, tally: Mapping[int, int]) -> str:
    players = sum(tally.values())
    if players == 1:
        return _("You are the first to finish. Come back to see how the world did.")
    count = ngettext("{n} player has finished.", "{n} players have finished.", players)
    if (share := share_beaten(game, tally)) >= 0.01:
        return count + " " + _("You did better than {share:.0%} of the others.", share=share)
    return count


def figures(game: Game, tally: Mapping[int, int]) -> list[tuple[str, str, bool]]:
    """The label of each band that has anyone, its share, and whether the player is in it."""
    if sum(tally.values()) < 2:
        return []
    bands: Counter[int] = Counter()
    for band, players in tally.items():
        bands[min(band, LAST_BAND)] += players
    own = min(band_of(game), LAST_BAND)
    return [
        (
            band_label(None if band == GAVE_UP else band),
            percentage(bands[band] / bands.total()),
            band == own,
        )
        for band in [*range(LAST_BAND + 1), GAVE_UP]
        if bands[band]
    ]
