from unittest.mock import AsyncMock

from bot.engine.limits import UPLOAD
from bot.features.servers.rules.members import Admin, Player
from bot.features.words.service.uploads import IncomingFile
from bot.wordfiles.options import ReadOptions
from tests.story import ADMIN, ANA

SPANISH = "niño,60\nnido,50\nnado,40\ndado,30\ndudo,20\nduro,10\naño,5".encode()


async def set_up(story):
    words = story.features.words
    await words.lists.rule(ADMIN, "colz", is_allowed=True)
    await words.lists.rule(ADMIN, "wold", is_allowed=False)

    file = IncomingFile("palabras.csv", len(SPANISH), AsyncMock(return_value=SPANISH))
    upload = await words.uploads.read(2, file, ReadOptions(limits=UPLOAD))
    await words.uploads.save(Admin(2, ADMIN.user_id), upload)
    await story.solve_daily(Player(2, ANA.user_id, "Ana (muestra)"))
