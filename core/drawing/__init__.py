"""Tree layout and matplotlib artists, for the window and the exports alike."""
