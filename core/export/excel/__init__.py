"""Workbooks: the rules, and the tree as formulas."""
