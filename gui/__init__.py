"""The window: panes that show a study and send it changes."""
