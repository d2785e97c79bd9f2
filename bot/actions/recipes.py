"""Combining items. To a character, a recipe that they do not know is no recipe."""

from collections.abc import Sequence
from dataclasses import replace

from bot.actions import bags, prep, who
from bot.actions.moves import stacks
from bot.actions.turn import Turn
from core.bag import Bag, Item, stack_among
from core.cues import goods_of
from core.phrases import tr
from core.reading.quantities import read_lot, read_lots, same_thing
from core.records import events
from core.records.adventures import NoteReport
from core.records.bags import Handling
from core.records.moves import ItemMove
from core.records.party import Character
from core.records.prep import Recipe, read_ingredients
from core.records.suggestions import Suggestion
from core.refusal import Refusal
from core.text import capitalised, fold, matches

_SHEETS_SEARCHED = 60


def define(turn: Turn, result: str, ingredients: str, skill: str, rank: int, units: float) -> NoteReport:
    """Write a recipe. A recipe with the same ingredients is replaced."""
    turn.require_gm()
    recipe = Recipe(
        id=turn.store.notes.new_id(),
        kind="recipe",
        title=result,
        ingredients=turn.read(read_ingredients, ingredients, turn.store.items.names()),
        skill=capitalised(skill),
        difficulty=rank,
        units=units,
    )
    same = (
        old
        for old in turn.store.notes.recipes()
        if old.is_made_of([each.name for each in recipe.ingredients])
    )
    old = next(same, None)
    turn.read(read_lot, result)
    return replace(prep.keep(turn, replace(recipe, id=(old or recipe).id)), replaced=old)


def combine(turn: Turn, first: str, others: str, whose: str | None) -> Handling:
    character = who.find_controlled(turn, whose)
    bag = bags.bag_of(turn, character)
    listed = (lot.name for lot in turn.read(read_lots, others, bag.names))
    chosen = [bags.item_in(bag, name) for name in (turn.read(read_lot, first, bag.names).name, *listed)]
    fitting = (
        each for each in taking(turn, character, chosen[0]) if each.is_made_of([i.name for i in chosen])
    )
    recipe = next(fitting, None)
    return make(turn, character, recipe, bag, chosen)


def make(
    turn: Turn, character: Character, recipe: Recipe | None, bag: Bag, chosen: Sequence[Item] = ()
) -> Handling:
    if not recipe:
        raise Refusal(tr("{name} knows no way to combine those.", name=character.name))
    used: list[ItemMove] = []
    for ingredient in recipe.ingredients:
        if not (stack := stack_among(chosen or bag.items, ingredient.name)):
            raise Refusal(tr("That takes {ingredient}, and the bag holds none.", ingredient=ingredient))
        if any(move.things.name == stack.name for move in used):
            raise Refusal(
                tr("That recipe takes {name} twice over. A GM can define it again.", name=stack.name)
            )
        if stack.quantity < ingredient.quantity:
            raise Refusal(
                tr(
                    "That takes {label}, and the bag holds {quantity:,}.",
                    label=stack.label(ingredient.quantity),
                    quantity=stack.quantity,
                )
            )
        used.append(stacks.leaving(turn.store, stack, ingredient.quantity, None))
    result = read_lot(recipe.title, bag.names)
    goods = goods_of(result.name, result.quantity, recipe.title, bag.names, character.sheet)
    made = bags.arriving(turn, bag.holder_id, goods, None, None, recipe.units)
    entry = bags.log_item(turn, events.Handled("item_made", (made.things,)), character, *used, made)
    return Handling(entry, (character,))


def suggest_partners(turn: Turn, typed: str, first: str, whose: str | None) -> list[Suggestion]:
    character = who.find_controlled(turn, whose)
    item = bags.item_in(bags.bag_of(turn, character), first)
    suggestions = []
    for recipe in taking(turn, character, item):
        others = [other.name for other in recipe.ingredients if not same_thing(other.name, item.name)]
        partners = ", ".join(
            name if name.replace(" ", "").isalpha() else f'"{name}"' for name in others or [item.name]
        )
        if matches(typed, partners):
            suggestions.append(Suggestion(partners, partners))
    return suggestions


def taking(turn: Turn, character: Character, item: Item) -> list[Recipe]:
    """The recipes that the character knows, and that the item goes into."""
    carried = {fold(each.name) for each in turn.store.items.held_by(character.id)}
    recipes = (each.for_a_bag(carried) for each in turn.store.notes.recipes())
    fitting = (each for each in recipes if stack_among(each.ingredients, item.name))
    return [recipe for recipe in fitting if recipe.is_known_to(character)]


def teach(turn: Turn, recipe_id: int) -> list[Recipe]:
    """Teach a recipe that an outline brought or, with id 0, all that belong to no scene."""
    turn.require_gm()
    held = [each for each in turn.store.notes.recipes() if each.held_back]
    if not (picked := [each for each in held if (each.id == recipe_id if recipe_id else not each.scene_id)]):
        raise Refusal(tr("That has been taught already, or is gone."))
    for recipe in picked:
        turn.store.notes.save(replace(recipe, held_back=False))
    return picked


def with_a_warning(turn: Turn, report: NoteReport) -> NoteReport:
    """Add a warning if no sheet has the recipe's skill. That is too slow to be part of the change."""
    recipe, sheets = report.note, (who.whole(turn, each) for each in who.known(turn)[:_SHEETS_SEARCHED])
    is_unknown = (
        isinstance(recipe, Recipe)
        and bool(recipe.difficulty)
        and all(recipe.rank_of(each) is None for each in sheets)
    )
    return replace(report, skill_unknown=is_unknown)
