import os
import stat
from pathlib import Path

import pytest

from bot.config import load_settings
from bot.errors import InputError
from bot.hosting.setup.env_file import save_token
from bot.hosting.setup.pasted import token_in

TOKEN = "made-up_0.Token.for-tests_"


@pytest.mark.parametrize(
    "form",
    [
        "{0}",
        "  {0} \t",
        "Bot {0}",
        "bot\u00a0{0}",
        "'{0}'",
        "“{0}”",
        "`{0}`",
        "<{0}>",
        "{0}.",
        "\ufeff{0}\u200b",
        "\x1b[200~{0}\x1b[201~",
        "DISCORD_TOKEN={0}",
        'export DISCORD_TOKEN = "Bot {0}"  # see https://example.org',
        '"token": "{0}",',
        "Authorization: Bot {0}",
        "{0}{0}",
        "{0} {0} {0}",
        "Bot {0}Bot {0}",
    ],
)
def test_a_token_is_found_however_it_was_pasted(form):
    assert token_in(form.format(TOKEN)) == TOKEN


@pytest.mark.parametrize(
    ("pasted", "named"),
    [
        ("123456789012345678", "application's ID"),
        ("0123abcd" * 7 + "ffffffff", "public key"),
        ("DISCORD_CLIENT_SECRET=made-up_client-secret_0123456789", "client secret"),
        ("https://example.org/oauth2/authorize?client_id=1", "not a token"),
        ("DISCORD_TOKEN=", "not a token"),
        ("••••", "not a token"),
    ],
)
def test_something_else_is_named_and_not_quoted(pasted, named):
    with pytest.raises(InputError, match=named) as caught:
        token_in(pasted)
    assert pasted not in str(caught.value)


@pytest.fixture
def env(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    return tmp_path / ".env"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("", "DISCORD_TOKEN={}\n"),
        ("# é\nA=1", "# é\nA=1\nDISCORD_TOKEN={}\n"),
        ("A=1\r\n\r\nB=2", "A=1\r\n\r\nB=2\r\nDISCORD_TOKEN={}\r\n"),
        ("\ufeffDISCORD_TOKEN=\r\nA=1\r\n", "\ufeffDISCORD_TOKEN={}\r\nA=1\r\n"),
        ("\n export DISCORD_TOKEN = 'old' # mine\nA=1", "\n export DISCORD_TOKEN={} # mine\nA=1"),
        ("DISCORD_TOKEN= # here\n", "DISCORD_TOKEN={} # here\n"),
        ("DISCORD_TOKEN=a\ndiscord_token=b", "DISCORD_TOKEN={0}\nDISCORD_TOKEN={0}"),
        ("# DISCORD_TOKEN=old\n", "# DISCORD_TOKEN=old\nDISCORD_TOKEN={}\n"),
        ('A="\nDISCORD_TOKEN=a\n"\n', 'A="\nDISCORD_TOKEN=a\n"\nDISCORD_TOKEN={}\n'),
        ("not a setting\n\n", "not a setting\n\nDISCORD_TOKEN={}\n"),
        (f"DISCORD_TOKEN={TOKEN}\n", "DISCORD_TOKEN={}\n"),
    ],
)
def test_only_the_token_changes_and_the_file_becomes_private(env, before, after):
    env.write_bytes(before.encode())
    env.chmod(0o664)

    save_token(TOKEN)

    assert env.read_bytes().decode() == after.format(TOKEN)
    assert stat.S_IMODE(env.stat().st_mode) == 0o600
    assert load_settings().token.get_secret_value() == TOKEN
    assert [*env.parent.iterdir()] == [env]


@pytest.mark.parametrize("exists", [True, False])
def test_a_link_stays_a_link(env, exists):
    target = env.with_name("secrets")
    if exists:
        target.write_text("DISCORD_TOKEN=old\n")
    env.symlink_to(target)

    save_token(TOKEN)

    assert env.is_symlink()
    assert target.read_text() == f"DISCORD_TOKEN={TOKEN}\n"
    assert stat.S_IMODE(target.stat().st_mode) == 0o600


@pytest.mark.parametrize("make", [Path.mkdir, os.mkfifo])
def test_what_is_not_a_file_is_left_alone(env, make):
    make(env)
    with pytest.raises(InputError, match="not an ordinary file"):
        save_token(TOKEN)
    assert not env.is_file()


def test_a_full_disk_keeps_the_old_file(env, monkeypatch):
    def fail(_descriptor):
        raise OSError(28, "No space left on device")

    env.write_text("A=1\n")
    monkeypatch.setattr(os, "fsync", fail)

    with pytest.raises(InputError, match="No space"):
        save_token(TOKEN)
    assert {path: path.read_text() for path in env.parent.iterdir()} == {env: "A=1\n"}
