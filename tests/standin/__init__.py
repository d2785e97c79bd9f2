"""A loopback stand-in for Discord, for what needs a real process: deadlines, races, kills and load."""
