"""The map of the ladders at par, as the page gets it."""

from itertools import chain

from bot.features.hunts.rules import Hunt
from bot.features.hunts.wording import progress, prospects
from bot.features.webboard.web import wording
from bot.locales import _, ngettext


def map_view(hunt: Hunt) -> dict[str, object]:
    assert hunt.map
    shown, count = hunt.map.shown, hunt.map.count
    if hunt.is_on:
        title = progress(hunt)
    elif shown < count:
        title = _("{shown:,} of the {count:,} ladders at par", shown=shown, count=count)
    else:
        title = ngettext("The only ladder at par", "All {n} ladders at par", count)
    return {
        "title": title,
        "layers": hunt.map.layers,
        "spellings": wording.spellings(chain(*hunt.map.layers), hunt.map.language),
        "steps": [sorted(steps) for steps in hunt.map.steps],
        "found": hunt.found if hunt.is_on or len(hunt.found) > 1 else (),
        "can_hunt": hunt.is_on,
        "prospects": prospects(hunt),
        "result_game": hunt.result_game_id,
    }
