"""Running the bot on a machine: settings, the data folder, backups and health."""

DAY = 24 * 60 * 60


class HostingError(Exception):
    """Something for the host to mend, in one sentence that says how."""


def file_trouble(error: Exception) -> str:
    return (
        f"A file could not be used ({error}); check the disk's free space, this user's permissions, "
        "and that no other program has the database open."
    )
