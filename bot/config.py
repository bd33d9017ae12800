"""The operator's settings, from the environment or a .env file."""

import os
import re
from difflib import get_close_matches
from pathlib import Path
from typing import Literal

from dotenv import dotenv_values
from platformdirs import user_data_path
from pydantic import Field, HttpUrl, SecretStr, ValidationError, ValidationInfo, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from bot.db.url import Location, PostgresUrl
from bot.errors import InputError
from bot.locales import _
from bot.prefixes import clean_prefix
from bot.shards import Shards
from bot.wording.errors import prefix_rule

PREFIX = "WORDLADDER_"
TOKEN_NAME = "DISCORD_TOKEN"
ENV_FILE, ENV_FILE_ENCODING = ".env", "utf-8-sig"
READ_BY_OTHERS = ("WORDLADDER_DOMAIN", "WORDLADDER_TEST_")  # Compose and the tests read these.
LONGEST_PUBLIC_URL = 400  # Discord allows 512, and a link adds its token.
MOST_SHARDS = 10_000
LOOPBACK_HOSTS = ("127.0.0.1", "localhost", "[::1]")


def postgres_url_rule() -> str:
    return _(
        "PostgreSQL's address looks like postgresql://user:password@host/database. "
        "In a password, write @ as %40, / as %2F, ? as %3F and % as %25."
    )


def _shard_ids(text: str, count: int) -> tuple[int, ...]:
    """
    >>> _shard_ids("'6, 0 – 2'", 8)
    (0, 1, 2, 6)
    """
    ids: set[int] = set()
    for part in text.strip("\"' ,").split(","):
        found = re.fullmatch(r"\s*(\d{1,6})(?:\s*[-–]\s*(\d{1,6}))?\s*", part)
        if not found or int(found[1]) > int(found[2] or found[1]):
            raise ValueError(_("it should look like 0-3, or 0,2,4"))
        ids.update(range(int(found[1]), int(found[2] or found[1]) + 1))
    if max(ids) >= count:
        raise ValueError(_("shards are numbered from 0, so the last is {last}", last=count - 1))
    return (*sorted(ids),)


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix=PREFIX,
        env_file=ENV_FILE,
        env_file_encoding=ENV_FILE_ENCODING,
        env_ignore_empty=True,
        extra="ignore",
    )

    token: SecretStr = Field(default=SecretStr(""), validation_alias=TOKEN_NAME)
    data_dir: Path = Field(default_factory=lambda: user_data_path("wordladder", appauthor=False))
    prefix: str = "!"
    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL"] = "INFO"
    health_port: int | None = Field(default=None, ge=0, le=65535)
    health_host: str = "127.0.0.1"
    privacy_url: HttpUrl | None = None
    support_url: HttpUrl | None = None
    message_content: bool = True
    api_url: HttpUrl | None = None
    web_port: int | None = Field(default=None, ge=0, le=65535)
    web_host: str = "127.0.0.1"
    public_url: str | None = None
    client_secret: SecretStr = Field(
        default=SecretStr(""), validation_alias="DISCORD_CLIENT_SECRET"
    )
    database_url: SecretStr | None = None
    shard_count: int | None = Field(default=None, ge=1, le=MOST_SHARDS)
    shards: str | None = None

    @property
    def location(self) -> Location:
        url = self.database_url and PostgresUrl.parse(self.database_url.get_secret_value())
        return url or self.data_dir

    @property
    def own_shards(self) -> Shards:
        count = self.shard_count or 1
        return Shards(count, _shard_ids(self.shards, count) if self.shards else (*range(count),))

    @field_validator("database_url")
    @classmethod
    def _check_database_url(cls, url: SecretStr | None) -> SecretStr | None:
        if url and not PostgresUrl.parse(url.get_secret_value()):
            raise ValueError(f"{postgres_url_rule()} {_('For SQLite, leave it unset.')}")
        return url

    @field_validator("shards")
    @classmethod
    def _check_shards(cls, text: str | None, given: ValidationInfo) -> str | None:
        if text and "shard_count" in given.data:  # A bad count has its own message.
            if given.data["shard_count"] is None:
                raise ValueError(_("it needs WORDLADDER_SHARD_COUNT, the number in all processes"))
            _shard_ids(text, given.data["shard_count"])
        return text

    @field_validator("token", "client_secret", mode="before")
    @classmethod
    def _unwrap_token(cls, token: object) -> object:
        """Strips the quotes that Docker's --env-file keeps, and the "Bot " of API examples."""
        if isinstance(token, str):
            return token.strip().strip("\"'").removeprefix("Bot ").strip()
        return token

    @field_validator("data_dir")
    @classmethod
    def _expand_home(cls, folder: Path) -> Path:
        try:
            return folder.expanduser()
        except RuntimeError:
            raise ValueError(_("its ~ names no home folder")) from None

    @field_validator("prefix")
    @classmethod
    def _check_prefix(cls, prefix: str) -> str:
        if cleaned := clean_prefix(prefix):
            return cleaned
        raise ValueError(prefix_rule())

    @field_validator("public_url")
    @classmethod
    def _check_public_url(cls, text: str | None) -> str | None:
        """Takes a bare domain too. The result ends in a slash, as the page's links are relative."""
        if text is None:
            return None
        text = text.strip().strip("\"'")
        try:
            url = HttpUrl(text if "://" in text else f"https://{text}")
        except ValidationError:
            raise ValueError(_("it should look like https://ladder.example.com")) from None
        if url.scheme != "https" and url.host not in LOOPBACK_HOSTS:
            raise ValueError(_("it must begin with https://, unless it is on this machine"))
        if url.username or url.query is not None or url.fragment is not None:
            raise ValueError(_("it cannot hold a ?, a # or a user's name"))
        if len(str(url)) > LONGEST_PUBLIC_URL:
            raise ValueError(_("it is too long for a button"))
        return str(url).rstrip("/") + "/"

    @field_validator("log_level", mode="before")
    @classmethod
    def _any_case(cls, level: str) -> str:
        return level.strip().upper()


def load_settings() -> Settings:
    try:
        return Settings()
    except OSError as error:
        raise InputError(_("Cannot read .env: {cause}.", cause=error.strerror)) from None
    except UnicodeDecodeError:
        raise InputError(_("Cannot read .env: save it as UTF-8.")) from None
    except ValidationError as error:
        # Built from names and reasons alone: pydantic's own message repeats the values.
        problems = []
        for problem in error.errors():
            setting = PREFIX + str(problem["loc"][0]).upper()
            reason = problem["msg"].removeprefix("Value error, ")
            problems.append(_("{setting} is not valid: {reason}", setting=setting, reason=reason))
        raise InputError("\n".join([*problems, *unknown_settings()])) from None


def unknown_settings() -> list[str]:
    """Returns a warning for each unknown WORDLADDER_ variable. None quotes a value."""
    known = {
        name.upper(): str(field.validation_alias or PREFIX + name.upper())
        for name, field in Settings.model_fields.items()
    }
    given = [*os.environ, *dotenv_values(ENV_FILE, encoding=ENV_FILE_ENCODING)]
    warnings = []
    for name in sorted({*map(str.upper, given)} - {*known.values()}):
        if name.startswith(PREFIX) and not name.startswith(READ_BY_OTHERS):
            warning = _("{name} is not a setting, so it has no effect.", name=name)
            for meant in get_close_matches(name.removeprefix(PREFIX), known, n=1):
                warning += " " + _("Did you mean {name}?", name=known[meant])
            warnings.append(warning)
    return warnings
