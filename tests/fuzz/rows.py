"""What an input does to the database."""

from contextlib import contextmanager

from django.db import connection, transaction


@contextmanager
def rolled_back():
    """Keeps one input's rows from the next."""
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


@contextmanager
def writes_noted():
    """Most requests write nothing, and then there is no need to compare all the rows."""
    writes = []

    def note(execute, sql, *more):
        if sql.startswith(("INSERT", "UPDATE", "DELETE")):
            writes.append(sql)
        return execute(sql, *more)

    with connection.execute_wrapper(note):
        yield writes
