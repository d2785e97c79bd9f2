"""Fights: the board, who is on it, and acting from it."""
