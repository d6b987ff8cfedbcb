"""How a file was read, and the question about one that can be read in two ways."""
