"""Settings, from the environment or a `.env` file."""

import io
import re
from pathlib import Path

from dotenv.parser import parse_stream
from pydantic import Field, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from bot.hosting import HostingError
from core.text import one_line

WHERE_TOKENS_ARE = "from the Bot page of your application in Discord's developer portal"
_FILE = Path(".env")
_LIKE_THE_LIST = re.compile(r"(?i)\ballow\w*[ _-]?(?:server|guild)|^\W*[0-9]{15}")
_QUOTES = "\"'“”‘’ "


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=_FILE, env_file_encoding="utf-8-sig", env_ignore_empty=True, extra="ignore"
    )

    discord_token: str = Field("", repr=False)
    database_path: Path = Path("data/direperil.db")
    allowed_servers: str = ""

    @field_validator("discord_token")
    @classmethod
    def _as_pasted(cls, token: str) -> str:
        return one_line(token).strip(_QUOTES).removeprefix("Bot ")

    @field_validator("database_path")
    @classmethod
    def _as_typed(cls, path: Path) -> Path:
        return Path(one_line(str(path)).strip(_QUOTES)).expanduser().absolute()

    def servers(self) -> frozenset[int]:
        """Empty when any server may use the bot."""
        listed = re.findall(rf"[^,;\s\[\]{_QUOTES}]+", one_line(self.allowed_servers))
        listed = listed or re.findall("[,;]", self.allowed_servers)
        if wrong := [each for each in listed if not re.fullmatch("[0-9]{1,20}", each)]:
            raise HostingError(
                f"ALLOWED_SERVERS has “{wrong[0]}”, which is no server's id; in Discord, turn on Developer "
                "Mode, right-click the server and choose Copy Server ID."
            )
        return frozenset(map(int, listed))

    def token(self) -> str:
        if not self.discord_token:
            raise HostingError(
                f"DISCORD_TOKEN is not set; put DISCORD_TOKEN= and the token {WHERE_TOKENS_ARE} in .env."
            )
        if not re.fullmatch(r"[\w.-]+", self.discord_token, re.ASCII):
            raise HostingError(
                f"DISCORD_TOKEN has characters that no token has; copy it again {WHERE_TOKENS_ARE}."
            )
        return self.discord_token


def _require_a_whole_list() -> None:
    """A line that is misspelt, unparsed or given again is passed over, which here could admit any server."""
    text = _FILE.read_text(encoding="utf-8-sig") if _FILE.is_file() else ""
    lines = [line for line in parse_stream(io.StringIO(text)) if line.error or line.key]
    alike = [line for line in lines if _LIKE_THE_LIST.search(line.key or line.original.string)]
    values = [line.value for line in alike if (line.key or "").upper() == "ALLOWED_SERVERS"]
    is_unparsed = any(line.error or line.value is None for line in alike)
    is_misspelt = any(line.value for line in alike) and not any(values)
    if is_unparsed or is_misspelt or any(values[:-1]):
        raise HostingError(
            "ALLOWED_SERVERS in .env cannot be read; write it on one line, and only once, "
            "as ALLOWED_SERVERS=123,456."
        )


def load() -> Settings:
    try:
        _require_a_whole_list()
        return Settings()
    except UnicodeDecodeError as error:
        raise HostingError(".env is not UTF-8 text; save it again with the encoding UTF-8.") from error
    except OSError as error:
        raise HostingError(f".env cannot be read ({error.strerror}); let this user read it.") from error
