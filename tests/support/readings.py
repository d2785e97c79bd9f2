"""For running actions straight on a connection, where no other table waits."""

from bot.actions.readings import Readings


class AtOnce(Readings):
    def get(self, question):
        reader, args, kwargs = question
        return reader(*args, **kwargs)
