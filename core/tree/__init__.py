"""The one tree, its splits and conditions, and the routing of rows through it."""
