"""Growing, pruning and cross-validating the trees of one question."""
