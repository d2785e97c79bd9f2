"""Combining items. To a character, a recipe that they do not know is no recipe."""

from dataclasses import replace

from bot.actions import bags, prep, who
from bot.actions.turn import Turn
from core.party import Character
from core.prep import Note, read_ingredients, split_names
from core.refusal import Refusal
from core.reports import BagChange, NoteReport, Suggestion
from core.text import capitalised, fold, matches


def define(turn: Turn, result: str, ingredients: str, skill: str, rank: int, units: float) -> NoteReport:
    """A recipe with the same ingredients is replaced."""
    turn.require_gm()
    recipe = Note(
        id=0,
        kind="recipe",
        title=result,
        ingredients=read_ingredients(ingredients),
        skill=capitalised(skill),
        difficulty=rank,
        units=units,
    )
    same = (old for old in turn.store.notes.recipes() if old.ingredient_keys == recipe.ingredient_keys)
    old = next(same, None)
    return replace(prep.keep(turn, replace(recipe, id=old.id if old else 0)), replaced=old)


def combine(turn: Turn, first: str, others: str, whose: str | None) -> BagChange:
    character = who.find_controlled(turn, whose)
    bag = bags.bag_of(turn, character)
    chosen = [
        bags.item_in(bag, name)
        for name in (first, *([others] if bag.stack_of(others) else split_names(others)))
    ]
    stacks = {fold(item.name): item for item in chosen}
    recipe = next((known for known in _known(turn, character) if known.ingredient_keys == set(stacks)), None)
    if not recipe:
        raise Refusal(f"{character.name} knows no way to combine those.")
    for ingredient in recipe.ingredients:
        stack = stacks[fold(ingredient.name)]
        if stack.quantity < ingredient.quantity:
            raise Refusal(
                f"That takes {stack.label(ingredient.quantity)}, and the bag holds {stack.quantity:,}."
            )
        bags.use_up(turn, stack, ingredient.quantity)
    made = bags.put(
        turn, character, recipe.title, 1, None if bag.stack_of(recipe.title) else recipe.units, None
    )
    return BagChange(bags.log_item(turn, "item_made", character, made.name), (bags.bag_of(turn, character),))


def suggest_partners(turn: Turn, typed: str, first: str, whose: str | None) -> list[Suggestion]:
    character = who.find_controlled(turn, whose)
    item = bags.item_in(bags.bag_of(turn, character), first)
    suggestions = []
    for recipe in _known(turn, character):
        partners = ", ".join(
            other.name for other in recipe.ingredients if fold(other.name) != fold(item.name)
        )
        if fold(item.name) in recipe.ingredient_keys and matches(typed, partners or item.name):
            suggestions.append(Suggestion(partners or item.name, partners or item.name))
    return suggestions


def _known(turn: Turn, character: Character) -> list[Note]:
    return [recipe for recipe in turn.store.notes.recipes() if recipe.is_known_to(character)]
