"""Reading the versioned JSON files that a table takes away and brings back."""

import io
import json
import zipfile
import zlib
from typing import Any, ClassVar, Self, cast

from pydantic import BaseModel, ConfigDict, GetCoreSchemaHandler, ValidationError
from pydantic_core import CoreSchema

from core import limits
from core.phrases import tr
from core.refusal import Refusal
from core.text import shortened

_INDENTED_UP_TO = 1_000_000
# What parsing takes, roughly. A log of rolls grows about sevenfold, and sheets twelvefold.
_BYTES_A_SIGN = {b"{": 200, b"[": 90, b".": 32, b"-": 48, b",": 8}
_BYTES_A_TEXT = 60
_MOST_GROWTH = 13
_SPARE_BYTES = 32 * limits.MEBIBYTE
# Well beyond any record of these formats.
_WIDEST = 100


class Document(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)

    FORMAT: ClassVar[str]
    NEWEST: ClassVar[int]
    # How a refusal names this kind of file.
    # The refusal that says what the file should have been.
    WHAT: ClassVar[str]

    format: str
    version: int

    def as_json(self) -> bytes:
        """The file's text. Values equal to their defaults are left out, so a default must never change."""
        compact = self.model_dump_json(exclude_defaults=True)
        small = len(compact) <= _INDENTED_UP_TO
        return (self.model_dump_json(exclude_defaults=True, indent=1) if small else compact).encode()

    @classmethod
    def __get_pydantic_core_schema__(
        cls, source: type[BaseModel], handler: GetCoreSchemaHandler
    ) -> CoreSchema:
        schema = handler(source)
        _stop_at_the_first_error(schema, handler, set())
        return schema

    @classmethod
    def upgraded(cls, content: dict[str, Any]) -> dict[str, Any]:
        """An older version's content, in the newest version's shape."""
        return content

    @classmethod
    def read(cls, data: bytes) -> Self:
        try:
            content = json.loads(_not_too_dense(_unzipped(data)), object_hook=_not_too_wide)
        except json.JSONDecodeError as error:
            cut = error.doc.lstrip().startswith("{") and not error.doc[error.pos :].strip().endswith("}")
            raise Refusal(
                tr("That file is cut off, so it cannot be read.")
                if cut
                else tr(
                    "That file is not valid JSON at line {line}, so it cannot be read.", line=error.lineno
                )
            ) from error
        except RecursionError as error:
            raise Refusal(tr("That file is nested more deeply than its format allows.")) from error
        except ValueError as error:
            raise Refusal(tr("That file is not JSON text in UTF-8, so it cannot be read.")) from error
        version = content.get("version") if isinstance(content, dict) else None
        if not isinstance(version, int) or version < 1 or content.get("format") != cls.FORMAT:
            raise Refusal(tr(cls.WHAT))
        if version > cls.NEWEST:
            raise Refusal(
                tr(
                    "That file was made by a newer Dire Peril: this one reads up to version {newest}. "
                    "It has to be upgraded first.",
                    newest=cls.NEWEST,
                )
            )
        try:
            return cls.model_validate(cls.upgraded(content))
        except ValidationError as error:
            first = error.errors(include_input=False)[0]
            place = shortened(".".join(map(str, first["loc"])), 120)
            problem = tr("a record belongs there") if first["type"] == "dataclass_type" else first["msg"]
            raise Refusal(
                tr(
                    "That file is damaged at {place}: {problem}.",
                    place=place,
                    problem=shortened(problem, 200),
                )
            ) from error


def _stop_at_the_first_error(schema: Any, handler: GetCoreSchemaHandler, seen: set[int]) -> None:
    """In every list, however deep. Each error collected costs far more than a sound record."""
    if not isinstance(schema, dict | list | tuple) or id(schema) in seen:
        return
    seen.add(id(schema))
    kind = schema.get("type") if isinstance(schema, dict) else None
    if isinstance(schema, dict) and kind == "tuple":
        schema["fail_fast"] = True
    if kind == "definition-ref":
        _stop_at_the_first_error(handler.resolve_ref_schema(cast(CoreSchema, schema)), handler, seen)
    for part in schema.values() if isinstance(schema, dict) else schema:
        _stop_at_the_first_error(part, handler, seen)


def _not_too_dense(data: bytes) -> bytes:
    """`[{},{},…` takes more memory to parse than any sound file of its size. Signs in text do not count."""
    room = len(data) * _MOST_GROWTH + _SPARE_BYTES
    spare_keys = limits.MEBIBYTE
    bare, in_text = data.replace(b"\\\\", b"").replace(b'\\"', b""), False
    for start in range(0, len(bare), limits.MEBIBYTE):
        pieces = bare[start : start + limits.MEBIBYTE].split(b'"')
        signs = b"".join(pieces[in_text::2])
        in_text ^= len(pieces) % 2 == 0
        # A key's text is shared between records.
        texts = max(len(pieces) // 2 - signs.count(b":"), 0)
        room -= texts * _BYTES_A_TEXT + sum(signs.count(sign) * cost for sign, cost in _BYTES_A_SIGN.items())
        spare_keys += signs.count(b"{") * _WIDEST - signs.count(b":")
        if spare_keys < 0:
            raise Refusal(tr("That file is damaged: a record in it has far too many fields."))
        if room < 0:
            raise Refusal(tr("That file is damaged: it is mostly empty records."))
    return data


def _not_too_wide(record: dict[str, Any]) -> dict[str, Any]:
    if len(record) > _WIDEST:
        raise Refusal(tr("That file is damaged: a record in it has {number:,} fields.", number=len(record)))
    return record


def _unzipped(data: bytes) -> bytes:
    if not data.startswith(b"PK"):
        return data
    most = limits.UNPACKED_MEBIBYTES
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as zipped:
            # macOS adds a `._` twin of each file that it zips.
            inside = [
                f
                for f in zipped.infolist()
                if f.filename.lower().endswith(".json") and "/._" not in f.filename
            ]
            if len(inside) != 1:
                raise Refusal(
                    tr("That zip has to hold one JSON file, and it holds {number}.", number=len(inside))
                )
            limits.at_most(
                inside[0].file_size / limits.MEBIBYTE, most, "The limit is {most:,} MiB a file, unpacked."
            )
            if inside[0].compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise Refusal(tr("That zip uses an unusual compression. Zip it again with the ordinary one."))
            with zipped.open(inside[0]) as file:
                return file.read(most * limits.MEBIBYTE)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        raise Refusal(tr("That zip is cut off, damaged or locked with a password.")) from error
