"""Pure functions from a tree to a smaller tree, with the reason for each cut."""
