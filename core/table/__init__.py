"""From a file to typed columns, with reading notes, filters and derived columns."""
