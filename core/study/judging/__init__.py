"""Setting a tree beside others: other methods, a pinned tree, a forest and the latest rows."""
