"""The bot and its terminal commands."""
