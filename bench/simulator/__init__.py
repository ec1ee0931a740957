"""The simulator's speed."""
