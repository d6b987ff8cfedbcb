"""The parameter panel, generated from the declarations of the settings."""
