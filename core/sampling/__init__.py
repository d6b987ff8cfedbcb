"""Which rows train, test, prune and fall in each fold."""
