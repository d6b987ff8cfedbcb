"""From a table and settings to a question: the target, the predictors and the rows held out."""
