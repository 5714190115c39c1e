"""A PostgreSQL server that drops a connection in the middle of a write."""

from contextlib import contextmanager

import psycopg


@contextmanager
def cut_at_row(address, row):
    """Whoever stores this row of the campaign loses their connection."""
    name = address.rpartition("=")[2]
    with psycopg.connect(address.partition("?")[0], autocommit=True) as admin:
        admin.execute(f"""
            CREATE FUNCTION cut_{name}() RETURNS trigger LANGUAGE plpgsql AS
            'BEGIN PERFORM pg_terminate_backend(pg_backend_pid()); RETURN NEW; END';
            CREATE TRIGGER cut_{name} BEFORE INSERT ON shadows_events FOR EACH ROW
            WHEN (NEW.originator_id = '{name}' AND NEW.originator_version = {row})
            EXECUTE FUNCTION cut_{name}()
        """)
        try:
            yield
        finally:
            admin.execute(f"DROP FUNCTION cut_{name} CASCADE")
