"""The registered handlers, as discord.py's command tree."""

import inspect
import logging
from collections.abc import Iterator
from types import NoneType
from typing import Annotated, Any, Literal, get_args, get_origin

import discord
from annotated_types import Interval
from discord import AppCommandOptionType, ChannelType, app_commands
from pydantic import StringConstraints

from bot import languages
from bot.boundary import Boundary
from bot.commands import GROUPS
from bot.interaction.registry import COMMANDS, MESSAGE_COMMANDS, Handler, Option, Suggester, option_name
from core.phrases import tr
from core.records.party import Person

_OPTION_TYPES = {
    str: AppCommandOptionType.string,
    int: AppCommandOptionType.integer,
    float: AppCommandOptionType.number,
    bool: AppCommandOptionType.boolean,
    Person: AppCommandOptionType.user,
    app_commands.AppCommandChannel: AppCommandOptionType.channel,
    discord.Attachment: AppCommandOptionType.attachment,
}


class Tree(app_commands.CommandTree):
    def __init__(self, client: discord.Client, boundary: Boundary) -> None:
        # Not as a user's own app, which would take it into servers that never invited it.
        super().__init__(
            client,
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=False
            ),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
        )
        self._boundary = boundary
        logging.getLogger("discord.app_commands.tree").addFilter(_is_not_just_late)
        groups: dict[str, app_commands.Group] = {}
        for path, description in GROUPS.items():
            parent, _, name = path.rpartition(" ")
            groups[path] = app_commands.Group(
                name=name, description=description.english, parent=groups.get(parent)
            )
            if not parent:
                self.add_command(groups[path])
        for path, handler in COMMANDS.items():
            parent, _, name = path.rpartition(" ")
            (groups[parent] if parent else self).add_command(_command(name, handler, boundary))
        for name, handler in MESSAGE_COMMANDS.items():
            self.add_command(_message_command(name, handler, boundary))

    async def on_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        """Handlers' errors never get here, so it is a command from an out-of-date list."""
        if interaction.type is discord.InteractionType.application_command:
            await self._boundary.handle(interaction, None, {})


class Descriptions(app_commands.Translator):
    """Commands and options keep their English names. Their descriptions follow each person's language."""

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        if not context.location.name.endswith("description"):
            return None
        translated = languages.speaking(languages.nearest(locale.value), lambda: tr(string.message))
        return None if translated == string.message else translated


class _Declared(app_commands.Transformer):
    """Tells Discord what a parameter's annotation allows, and leaves the checking to pydantic."""

    def __init__(self, annotation: object) -> None:
        self.base, *notes = unwrapped(annotation)
        self.option: Option = next(note for note in notes if isinstance(note, Option))
        self._range: Any = next((note for note in notes if isinstance(note, Interval)), Interval())
        self._length = next((note.max_length for note in notes if isinstance(note, StringConstraints)), None)

    @property
    def type(self) -> AppCommandOptionType:
        return AppCommandOptionType.string if self.choices else _OPTION_TYPES[self.base]

    @property
    def choices(self) -> list[app_commands.Choice[Any]] | None:
        values = get_args(self.base) if get_origin(self.base) is Literal else ()
        return [app_commands.Choice(name=value, value=value) for value in values] or None

    @property
    def min_value(self) -> Any:
        return self._range.ge

    @property
    def max_value(self) -> Any:
        return self._length or self._range.le

    @property
    def channel_types(self) -> list[ChannelType]:
        return [ChannelType.text, ChannelType.news, ChannelType.voice, ChannelType.forum]

    async def transform(self, interaction: discord.Interaction, value: object, /) -> object:
        return value


def unwrapped(annotation: Any) -> Iterator[Any]:
    """The type inside any `Annotated` and `| None`, and then everything that annotates it."""
    arguments = get_args(annotation)
    if get_origin(annotation) is Annotated:
        yield from unwrapped(arguments[0])
        yield from arguments[1:]
    elif NoneType in arguments:
        yield from unwrapped(arguments[0])
    else:
        yield annotation


def _command(name: str, handler: Handler, boundary: Boundary) -> app_commands.Command[Any, ..., None]:
    async def callback(interaction: discord.Interaction, **values: object) -> None:
        await boundary.handle(interaction, handler, values)

    declared = {parameter.name: _Declared(parameter.annotation) for parameter in handler.parameters}
    # discord.py reads a command's options from its callback's signature.
    first = inspect.Parameter("interaction", inspect.Parameter.POSITIONAL_ONLY)
    options = (parameter.replace(annotation=declared[parameter.name]) for parameter in handler.parameters)
    vars(callback)["__signature__"] = inspect.Signature([first, *options])
    command: app_commands.Command[Any, ..., None] = app_commands.Command(
        name=name, description=handler.description, callback=callback
    )
    helps = {key: app_commands.locale_str(each.option.help) for key, each in declared.items()}
    app_commands.describe(**helps)(command)
    app_commands.rename(**{key: option_name(key) for key in declared if key != option_name(key)})(command)
    for key, each in declared.items():
        if each.option.suggest:
            command.autocomplete(key)(_autocomplete(each.option.suggest, each.base, boundary))
    return command


def _message_command(name: str, handler: Handler, boundary: Boundary) -> app_commands.ContextMenu:
    async def callback(interaction: discord.Interaction, message: discord.Message) -> None:
        await boundary.handle(interaction, handler, {"message": message})

    return app_commands.ContextMenu(name=name, callback=callback)


def _autocomplete(suggester: Suggester, value_type: type[str | int], boundary: Boundary) -> Any:
    async def callback(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[Any]]:
        return await boundary.suggest(interaction, suggester, str(typed), value_type)

    return callback


def _is_not_just_late(record: logging.LogRecord) -> bool:
    """Suggestions that missed their moment, as after a reconnection, are no error."""
    return not (record.exc_info and isinstance(record.exc_info[1], discord.NotFound))
