"""Handlers by name. Each one's signature is its pydantic input model."""

import inspect
import re
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, TypeVar, get_args, overload

from pydantic import BaseModel, ConfigDict, ValidationError, create_model

from bot.interaction.context import Context
from core.phrases import Phrase
from core.records.subjects import Subject, SubjectKind
from core.records.suggestions import Suggestion
from core.refusal import Refusal

Run = TypeVar("Run", bound=Callable[..., Awaitable[None]])
Suggester = Callable[[Context, str], Awaitable[Sequence[Suggestion]]]

About = SubjectKind | Literal["named"]
"""The kind of card that a control sits on. One that can sit on several names it in its argument `kind`."""

_CONFIG = ConfigDict(arbitrary_types_allowed=True, allow_inf_nan=False)
_PROBLEMS = {
    "string_too_long": Phrase("“{field}” is longer than the limit of {max_length:,} characters."),
    "string_too_short": Phrase("“{field}” cannot be empty."),
    "less_than_equal": Phrase("“{field}” is past the limit of {le:,.0f}."),
    "greater_than_equal": Phrase("“{field}” has to be at least {ge:,.0f}."),
    "int_parsing": Phrase("“{field}” has to be a whole number, such as 4."),
    "float_parsing": Phrase("“{field}” has to be a number, such as 0.5."),
    "int_type": Phrase("“{field}” has to be a whole number, such as 4."),
    "literal_error": Phrase("“{field}” has to be {expected}."),
}
_NOT_UNDERSTOOD = Phrase("“{field}” is not understood.")


@dataclass(frozen=True, slots=True)
class Option:
    """Annotates a slash command's parameter with what Discord shows for it."""

    # In English. Discord is given every translation.
    help: str
    suggest: Suggester | None = None


class Handler:
    def __init__(
        self, run: Callable[..., Awaitable[None]], description: str = "", about: About | None = None
    ) -> None:
        self.run = run
        self.about = about
        self.description = description
        _, *self.parameters = inspect.signature(run).parameters.values()

    @cached_property
    def _inputs(self) -> type[BaseModel]:
        """Made on first use, since most handlers are seldom used, and each model takes memory."""
        fields: dict[str, Any] = {
            each.name: (each.annotation, ... if each.default is each.empty else each.default)
            for each in self.parameters
        }
        return create_model(self.run.__name__, __config__=_CONFIG, **fields)

    async def __call__(self, ctx: Context, values: Mapping[str, object]) -> None:
        try:
            inputs = self._inputs.model_validate(values)
        except ValidationError as error:
            first = error.errors()[0]
            name, problem = str(first["loc"][0]), _PROBLEMS.get(first["type"], _NOT_UNDERSTOOD)
            field = ctx.form_labels.get(name) or option_name(name)
            raise Refusal(problem(field=field, **first.get("ctx", {}))) from error
        await self.run(ctx, **vars(inputs))

    def subject_in(self, values: Mapping[str, object]) -> Subject | None:
        first = str(values.get(self.parameters[0].name)) if self.about else ""
        named = values.get("kind") if self.about == "named" else self.about
        kind = next((each for each in get_args(SubjectKind) if each == named), None)
        return Subject(kind, int(first)) if kind and re.fullmatch("[0-9]{1,16}", first) else None

    def arguments_in(self, arguments: str) -> dict[str, str]:
        """A custom id's arguments by name. The last may hold colons of its own."""
        names = [each.name for each in self.parameters if each.kind is not each.KEYWORD_ONLY]
        return dict(zip(names, arguments.split(":", len(names) - 1), strict=False))


COMMANDS: dict[str, Handler] = {}
CONTROLS: dict[str, Handler] = {}
MESSAGE_COMMANDS: dict[str, Handler] = {}


def slash(name: str, description: str) -> Callable[[Run], Run]:
    def register(run: Run) -> Run:
        COMMANDS[name] = Handler(run, description)
        return run

    return register


def on_a_message(name: str) -> Callable[[Run], Run]:
    """An entry in every message's Apps menu. Its handler takes that `message`."""

    def register(run: Run) -> Run:
        MESSAGE_COMMANDS[name] = Handler(run)
        return run

    return register


@overload
def control(run: Run) -> Run: ...
@overload
def control(*, about: About) -> Callable[[Run], Run]: ...
def control(run: Run | None = None, *, about: About | None = None) -> Run | Callable[[Run], Run]:
    """A button, select or form. Its name is on old messages, so it must never change.

    Its custom id fills the positional parameters. A form's fields, or a select's `choice`, fill
    the keyword-only ones. `about` says that it sits on a subject's card, whose id comes first.
    """

    def register(run: Run) -> Run:
        if run.__name__ in CONTROLS:
            raise ValueError(f"two controls are called {run.__name__}")
        CONTROLS[run.__name__] = Handler(run, about=about)
        return run

    return register(run) if run else register


def option_name(parameter: str) -> str:
    """A parameter's name in Discord. Some differ, since `from` and `type` are taken in Python."""
    return parameter.removesuffix("_")
