"""The tree as one SELECT. Light enough to import for its list of dialects."""

DIALECTS = {
    "sqlite": "SQLite",
    "postgres": "PostgreSQL",
    "mysql": "MySQL",
    "tsql": "SQL Server",
    "oracle": "Oracle",
    "spark": "Spark",
}
DIALECT_ALIASES = {"postgresql": "postgres", "sqlserver": "tsql", "sql-server": "tsql", "mssql": "tsql"}
