"""What a party stores, and the reports that are made from it."""
