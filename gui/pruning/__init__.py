"""Choosing how the tree is pruned: the list of methods, the size chart and its slider."""
