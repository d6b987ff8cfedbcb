"""The command line: arguments in, study calls, text out."""
