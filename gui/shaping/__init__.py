"""The Steps tab, its builders, and the two notices that shaping adds to the window."""
