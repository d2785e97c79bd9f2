"""Reading the versioned JSON files that a table takes away and brings back."""

import json
from typing import ClassVar, Self

from pydantic import BaseModel, ConfigDict, ValidationError

from core.refusal import Refusal
from core.text import shortened

_INDENTED_UP_TO = 1_000_000


class Document(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)

    FORMAT: ClassVar[str]
    NEWEST: ClassVar[int]
    # How a refusal names this kind of file.
    WHAT: ClassVar[str]

    format: str
    version: int

    def as_json(self) -> bytes:
        """Values equal to their defaults are left out, so a default must never change."""
        compact = self.model_dump_json(exclude_defaults=True)
        small = len(compact) <= _INDENTED_UP_TO
        return (self.model_dump_json(exclude_defaults=True, indent=1) if small else compact).encode()

    @classmethod
    def read(cls, data: bytes) -> Self:
        try:
            content = json.loads(data)
        except json.JSONDecodeError as error:
            cut = error.doc.lstrip().startswith("{") and not error.doc[error.pos :].strip().endswith("}")
            problem = "is cut off" if cut else f"is not valid JSON at line {error.lineno}"
            raise Refusal(f"That file {problem}, so it cannot be read as {cls.WHAT}.") from error
        except RecursionError as error:
            raise Refusal(f"That file is nested more deeply than {cls.WHAT} can be.") from error
        except ValueError as error:
            raise Refusal(
                f"That file is not JSON text in UTF-8, so it cannot be read as {cls.WHAT}."
            ) from error
        version = content.get("version") if isinstance(content, dict) else None
        if not isinstance(version, int) or version < 1 or content.get("format") != cls.FORMAT:
            raise Refusal(f"That file is not {cls.WHAT}.")
        if version > cls.NEWEST:
            raise Refusal(
                f"That file was made by a newer Dire Peril: this one reads up to version {cls.NEWEST}. "
                "It has to be upgraded first."
            )
        try:
            return cls.model_validate(content)
        except ValidationError as error:
            first = error.errors(include_input=False)[0]
            place = shortened(".".join(map(str, first["loc"])), 120)
            raise Refusal(f"That file is damaged at {place}: {shortened(first['msg'], 200)}.") from error
