"""What the user can do to a study. Each action gives new choices."""
