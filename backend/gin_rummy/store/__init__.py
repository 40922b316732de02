"""The database: tables, queries and migrations. It stores matches without knowing the rules."""
