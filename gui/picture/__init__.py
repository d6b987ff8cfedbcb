"""The picture of the tree, and the panes that question and edit it."""
