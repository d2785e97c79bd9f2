"""What the released version made of generated rolls and sheets, for later versions to be held to."""
