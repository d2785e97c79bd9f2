"""What each command does, as one transaction, and who may do it."""
