"""The Evaluation and Compare tabs."""
