"""The imports and the English index, which children inherit so that each starts in an instant."""

import gc
from importlib import import_module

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
for length in LENGTHS:
    vocabulary_of("en").pool(length).indexed()
for code in LANGUAGES:
    catalogue(code)
gc.freeze()
