"""A tree with its columns and decision rule: prediction and the model file."""
