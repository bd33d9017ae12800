"""The imports and the English index, which children inherit so that each starts in an instant."""

import gc
from importlib import import_module
from pkgutil import walk_packages
from random import Random

from bot import features
from bot.engine.puzzles.pool import LENGTHS
from bot.features.words.service.in_worker import vocabulary_of
from bot.locales.catalogues import LANGUAGES, catalogue

for name in [
    "bot.cli.hosting",
    "bot.cli.init",
    "bot.db.postgres.database",
    "bot.hosting.serve",
    "bot.hosting.doctor.data",
    "bot.hosting.doctor.discord",
    "bot.hosting.monitor",
    "bot.web.site",
    "tests.hosting.child",
]:
    import_module(name)
for module in walk_packages(features.__path__, "bot.features."):  # Their web routes come late.
    import_module(module.name)
for length in LENGTHS:
    vocabulary_of("en").pool(length).indexed()
pool = vocabulary_of("en").pool(4)
for par in pool.daily_pars:  # A first draw grades 200 other puzzles.
    pool.draw_many(par, 1, Random(1))
for code in LANGUAGES:
    catalogue(code)
gc.freeze()
