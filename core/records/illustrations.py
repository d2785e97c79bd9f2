"""Pictures, which are only ever addresses. The bot neither fetches nor stores one."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Annotated

from annotated_types import MaxLen
from pydantic import AnyUrl, StringConstraints, TypeAdapter, UrlConstraints, ValidationError

from core import gate, limits
from core.limits import Remark
from core.phrases import tr
from core.refusal import Refusal
from core.sheet import Sheet

_HTTPS = TypeAdapter[AnyUrl](Annotated[AnyUrl, UrlConstraints(allowed_schemes=["https"], host_required=True)])
_A_DOMAIN = re.compile(r"(?:[a-z0-9_-]+\.)+[a-z][a-z0-9-]+")


def sound_address(typed: str) -> str:
    """A picture's address as Discord needs it. The refusal's cause is a phrase for what it is instead."""
    if not re.match("(?i)https?:", typed):
        raise Refusal(tr("a file on your computer"))
    try:
        url = _HTTPS.validate_python(typed, strict=True)
    except ValidationError:
        url = None
    if not url or url.username or not _A_DOMAIN.fullmatch(host := url.host or ""):
        raise Refusal(tr("not a sound https address"))
    # The parameters of Discord's own attachments expire. Without them, Discord renews the address.
    is_an_attachment = host.endswith((".discordapp.com", ".discordapp.net")) and "attachments/" in typed
    address = str(url).partition("?")[0] if is_an_attachment else str(url)
    if len(address) > limits.ADDRESS_LENGTH:
        raise Refusal(
            tr("an address of more than {address_length} characters", address_length=limits.ADDRESS_LENGTH)
        )
    return address


@dataclass(frozen=True, slots=True)
class Illustration:
    address: Annotated[
        str, StringConstraints(pattern="^(?i:https)://[!-~]+$", max_length=limits.ADDRESS_LENGTH)
    ]
    # What it shows, for those who cannot see it.
    alt: Remark


def for_players(pictures: Iterable[Illustration]) -> tuple[Illustration, ...]:
    """Pictures without any remark in their descriptions, which no form offers for trimming."""
    return tuple(replace(each, alt=gate.bare_prose(each.alt) or "A picture") for each in pictures)


Illustrations = Annotated[tuple[Illustration, ...], MaxLen(limits.PICTURES)]


def portrait_of(sheet: Sheet, name: str) -> Illustration | None:
    """A sheet's portrait, if its address is sound."""
    with suppress(Refusal):
        return Illustration(sound_address(sheet.portrait), name)
    return None
