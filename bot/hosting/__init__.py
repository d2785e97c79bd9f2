"""Running the bot on a machine: settings, the data folder, backups and health."""


class HostingError(Exception):
    """Something for the host to mend, in one sentence that says how."""
