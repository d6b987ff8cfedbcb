"""Scored files, rules, SQL, code and the report."""
