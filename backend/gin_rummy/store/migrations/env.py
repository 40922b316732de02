"""Alembic's entry point. The caller supplies the connection, and owns the transaction."""

from alembic import context
from sqlmodel import SQLModel

import gin_rummy.store.tables  # noqa: F401 (registers the tables)

context.configure(connection=context.config.attributes["connection"], target_metadata=SQLModel.metadata)
context.run_migrations()
