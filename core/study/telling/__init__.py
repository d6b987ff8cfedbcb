"""The facts and words that panes and exports show about a result."""
