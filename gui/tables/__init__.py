"""The Data and Columns tabs."""
