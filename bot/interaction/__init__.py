"""What every command stands on: its registration, its context and its replies."""
