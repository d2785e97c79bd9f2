"""Fights: the public board, the private panels, and an attack in brief."""
