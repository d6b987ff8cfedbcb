"""From a table and the user's choices to a result, keeping what need not be redone."""
