"""Which rows of a grid are its header, and which its data."""
