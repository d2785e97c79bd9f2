"""For running actions straight on a connection, where no other table waits."""

from bot.actions import large_changes
from bot.actions.readings import Readings


class AtOnce(Readings):
    def get(self, question):
        reader, args, kwargs = question
        return reader(*args, **kwargs)


def at_once(turn, action, *args):
    """Run an action that has its change worked out first, and that bundles nothing."""
    try:
        return action(turn, *args)
    except large_changes.NotWorkedOut as asked:
        large_changes.bundled(turn, *asked.args).offer_to(turn)
    return action(turn, *args)
