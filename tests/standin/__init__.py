"""A loopback stand-in for Discord, for whatever needs a real bot process: deadlines, races, kills and load."""
