"""Everything Treewright does, without a window. Never imports Qt."""

VERSION = "0.2.0"
