from datetime import date

import pytest

from bot.chat.typed.dates import example_date
from bot.features.reminders.chat.arguments import RemindArguments
from bot.features.schedule.chat.dates import readings_of
from bot.features.schedule.rules import ScheduleError, date_meant
from bot.features.servers.chat.hours import hour_and_zone, parse_hour
from bot.features.servers.rules.settings import HourError
from bot.features.servers.rules.timezones import TimezoneError
from bot.features.servers.service.zone_names import read_timezone
from bot.locales import set_language, using
from bot.locales.catalogues import LANGUAGES, catalogue
from bot.locales.dates import short_date
from tests.world import plain

TODAY = date(2026, 1, 1)
# Each key is the reader's language and the server's.
DATES = {
    "en en": {
        "2026-02-14": "14 Feb|Feb 14th|Sat, 14 Feb 2026|Saturday the 14th of February|14/2|2/14/26"
        "|2026-02-14|2026.02.14|14-Feb-26|14feb|**14 Feb.**|02.14.",
        "2026-08-07": "07.08.|7.8.26|7. 8. 2026|Fri 7/8",
        "2026-01-03": "day after tomorrow|The day after tomorrow.",
        "2028-02-29": "29 Feb",
        "AMBIGUOUS_ORDER": "7/8|07-08-2026|27-02-28",
        "WRONG_WEEKDAY": "Monday 14 Feb",
        "BAD_DATE": "5 ene|30 Feb|Feb|friday|14 Feb the|3 Feb 4|tom|after tomorrow|0.0.0000||"
        + "9" * 5000,
    },
    "es es": {
        "2026-01-05": "5 ene|5 de enero de 2026|el lunes, 5 de Enero del 2026|5/1|Jan 5",
        "2026-05-01": "1º de mayo|1.º de mayo|1° de mayo|1ro de mayo",
        "2026-03-03": "mar 3 mar|mar 3|3 mar.",
        "2026-02-14": "2/14",
        "2026-01-02": "mañana|manana|Man\u0303ana|tomorrow",
        "2026-01-03": "pasado mañana|Pasado manana",
    },
    "fr fr": {
        "2026-05-01": "1er mai|le vendredi 1er mai 2026|1ᵉʳ mai",
        "2026-12-14": "14 déc.|14 dec|lun. 14 décembre",
        "2026-01-01": "aujourd'hui|Aujourd’hui",
        "2026-01-03": "après-demain|apres demain",
        "AMBIGUOUS_MONTH": "3 jui",
    },
    "pt pt": {
        "2026-10-05": "5 out|segunda-feira, 5 de outubro de 2026|na segunda, dia 5 de out.",
        "2026-01-02": "amanhã|amanha",
        "2026-01-03": "depois de amanhã",
    },
    "de de": {
        "2026-12-03": "3. Dez|Do., 3. Dez. 2026|am Donnerstag, den 3. Dezember|3.12.",
        "2026-03-03": "3. März|3 Maerz|3 marz|3. Mär",
        "2026-01-02": "morgen|2. Jänner",
        "2026-01-03": "übermorgen|Uebermorgen|ubermorgen",
    },
    "de es": {"2026-12-03": "3. Dez|3 dic|3 Dec|3/12"},
    "en es": {"AMBIGUOUS_ORDER": "3/12"},
}
HOURS = {
    "en": {
        20: "20|8pm|8 P.M.|8:00 pm|8 in the evening|8 at night|8 o'clock at night|20h|20 Uhr",
        0: "0|12am|midnight|12 midnight|12 at night",
        12: "12pm|noon|midday|12 noon|12 in the afternoon",
        11: "11am|11 in the morning",
        2: "2 at night",
        (0, 12): "12 in the morning",
        (): "24|-5|8:30|8:30pm|20 am|evening|2 hours|in 2h|9 paris|" + "9" * 5000,
    },
    "es": {
        20: "8 de la noche|a las 8 de la tarde|8 p. m.|20 horas|20hs|20hrs|por la noche a las 8",
        0: "12 de la noche|medianoche|12 de la madrugada",
        12: "mediodía|12 del mediodia|12 de la tarde|12 de la mañana",
        1: "a la 1 de la noche|1 de la mañana",
        (): "en 2 horas|20 de la mañana",
    },
    "fr": {
        18: "18 heures|18h|18 h|à 18h00|6 h du soir|6 heures de l'après-midi",
        0: "minuit|12 h du soir",
        12: "à midi",
        1: "1 heure du matin",
        (0, 12): "12 h du matin",
    },
    "pt": {20: "às 8 da noite|20 horas", 12: "meio-dia|ao meio dia", 0: "meia-noite|12 da noite"},
    "de": {
        20: "8 Uhr abends|um 20 Uhr|abends um 8|8 am Abend|20.00 Uhr|20 Uhr abends",
        0: "Mitternacht|12 Uhr nachts",
        12: "mittags|12 Uhr mittags",
        23: "11 Uhr nachts",
        (8, 20): "8 Uhr nachts",
    },
}


def date_or_fault(typed):
    try:
        return str(date_meant(readings_of(typed), TODAY))
    except ScheduleError as error:
        return error.fault.name


def hour_or_choices(typed):
    try:
        return parse_hour(typed)
    except HourError as error:
        return error.could_be


def by_text(table):
    return {typed: value for value, texts in table.items() for typed in texts.split("|")}


@pytest.mark.parametrize("languages", DATES)
async def test_dates(languages):
    await set_language(*languages.split())
    expected = by_text(DATES[languages])
    assert {typed: date_or_fault(typed) for typed in expected} == expected


@pytest.mark.parametrize("code", LANGUAGES)
def test_a_date_that_the_bot_writes_can_be_typed(code):
    days = [date(2026, month, month + 1) for month in range(1, 13)]
    with using(catalogue(code)):
        assert [date_or_fault(short_date(day)) for day in days] == [*map(str, days)]
        assert date_or_fault(example_date()) == "2026-02-14"


@pytest.mark.parametrize("code", HOURS)
async def test_hours(code):
    await set_language(None, code)
    expected = by_text(HOURS[code])
    assert {typed: hour_or_choices(typed) for typed in expected} == expected


async def test_an_hour_and_a_zone():
    for code, typed, hour, zone in [
        ("de", "20 Uhr MESZ", 20, "Europe/Berlin"),
        ("de", "Mitteleuropäische Zeit, 8 Uhr abends", 20, "Europe/Berlin"),
        ("es", "8 de la noche hora de Madrid", 20, "Europe/Madrid"),
        ("es", "a las 8 en Bogotá", 8, "America/Bogota"),
        ("fr", "18 heures, heure de Paris", 18, "Europe/Paris"),
        ("fr", "midi HNE", 12, "America/New_York"),
        ("pt", "meio-dia horário de Brasília", 12, "America/Sao_Paulo"),
        ("en", "GMT+5.5", None, "UTC+05:30"),
        ("en", "UTC+5,75 9", 9, "UTC+05:45"),
        ("en", "9pm UTC-3.30", 21, "UTC-03:30"),
        ("en", "UTC+2,9", 9, "UTC+02:00"),
    ]:
        await set_language(None, code)
        found, rest = hour_and_zone(typed)
        assert (found, await read_timezone(rest)) == (hour, zone), typed
    with pytest.raises(TimezoneError):
        await read_timezone("UTC+5.3")


@pytest.mark.database("sqlite")
async def test_commands_take_them(world):
    await world.slash("settings language", by=world.admin, language="es")
    for typed in ["schedule add viernes 1º de mayo de 2026 gato luna Día", "remind 8 de la noche"]:
        await world.say(f"!{typed}", by=world.admin)
    planned = world.sql("SELECT date, start_word, end_word, title FROM planned_dailies")
    assert planned == [("2026-05-01", "gato", "luna", "Día")]
    assert world.sql("SELECT hour FROM reminders") == [(20,)]
    assert "`14 feb`" in plain(await world.say("!schedule remove pronto", by=world.admin))
    await world.slash("daily")
    await world.solve()
    await world.say("!scores void alice hoy trampa", by=world.admin)
    assert "trampa" in plain(await world.slash("scores log", by=world.admin))
    assert "`00:00` o `12:00`" in plain(await world.say("!remind 12 in the morning"))


@pytest.mark.parametrize(
    ("code", "start", "ask", "stop"),
    [
        ("en", "me every day at 8 in Berlin please", "status", "no"),
        ("es", "todos los dias a las 8 en Berlin por favor", "estado", "cancelar"),
        ("fr", "moi tous les jours à 8h Berlin", "État ?", "arreter"),
        ("pt", "me todo dia às 8 em Berlin", "quando", "parar"),
        ("de", "mich täglich um 8 in Berlin", "wann?", "Stopp!"),
    ],
)
async def test_the_words_around_a_reminder(code, start, ask, stop):
    await set_language(None, code)
    started, asked, stopped = [await RemindArguments.convert(None, it) for it in (start, ask, stop)]
    assert (started.hour, await read_timezone(started.timezone)) == (8, "Europe/Berlin")
    assert (asked.is_question, stopped.off) == (True, True)


@pytest.mark.database("sqlite")
async def test_a_length_of_time_is_not_taken_for_a_bans_reason(world):
    await world.slash("settings language", by=world.admin, language="es")
    for reason, is_refused in [("una semana", True), ("dos días", True), ("hizo trampa", False)]:
        answer = await world.say(f"!scores ban alice {reason}", by=world.admin)
        assert ("`motivo:`" in plain(answer)) == is_refused, reason
