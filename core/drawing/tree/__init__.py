"""The picture of a tree: what its cards say, where they stand, and the view that moves over them."""
