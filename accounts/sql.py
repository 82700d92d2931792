"""The database, for code that runs at every hand or request.

Building a statement with the ORM costs ten to twenty times what running it does. So a read is built
once and kept, and a write is one statement for any number of rows.
"""

from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from datetime import date, datetime
from functools import cache, wraps
from itertools import chain
from operator import attrgetter, itemgetter
from typing import Any, TypeVar, TypeVarTuple

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import DateTimeField, Expression, JSONField, Model, query
from django.db.models.base import ModelState
from django.utils.dateparse import parse_datetime

from accounts import site_wide

_Row = TypeVar("_Row")
_Model = TypeVar("_Model", bound=Model)
_Arguments = TypeVarTuple("_Arguments")
_COLLECTIONS = (list, tuple, set, frozenset, dict)


def run(statement: str, *values: Any) -> list[Any]:
    """Returns its rows, if any. A collection fills `IN (%s)`, and a list of tuples `VALUES %s`.

    Nothing is `IN` an empty collection, and nothing is `NOT IN` it either.
    """
    connection = connections[DEFAULT_DB_ALIAS]
    marks: list[str] = []
    flat: list[Any] = []
    for value in values:
        if not isinstance(value, _COLLECTIONS):
            marks.append("%s")
            is_time = isinstance(value, datetime)
            flat.append(connection.ops.adapt_datetimefield_value(value) if is_time else value)
        elif isinstance(value, list) and value and isinstance(value[0], tuple):
            marks.append(_repeat(f"({_repeat('%s', len(value[0]))})", len(value)))
            flat += chain.from_iterable(value)
        else:
            marks.append(_repeat("%s", len(value)) or "NULL")
            flat += value
    return _rows(connection, statement % tuple(marks), flat)


def prepared(
    build: Callable[[*_Arguments], Iterable[_Row]],
) -> Callable[[*_Arguments], list[_Row]]:
    """Decorates a function that returns a queryset of models or a `values_list`.

    It is called once, with stand-ins for its arguments, which may only be compared with in lookups.
    """

    @cache
    def compiled() -> _Compiled:
        builder: Any = build
        return _Compiled(builder(*map(_Argument, range(build.__code__.co_argcount))))

    @wraps(build)
    def fetch(*arguments: *_Arguments) -> list[_Row]:
        return compiled().fetch(arguments)

    return fetch


@site_wide.shareable
def only_row(model: type[_Model]) -> _Model:
    """Of a table of settings, which has none until one of them is changed."""
    return next(iter(_all_of(model)()), None) or model(id=1)


def insert(rows: Sequence[Model]) -> None:
    """Like `bulk_create`."""
    if not rows:
        return
    meta = rows[0]._meta
    fields = [field for field in meta.concrete_fields if field is not meta.auto_field]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    statement = f"INSERT INTO {meta.db_table} ({columns}) VALUES %s RETURNING {meta.pk.column}"  # noqa: S608
    keys = sorted(run(statement, _values(rows, fields)))  # they rise, but may come in any order
    for row, (key,) in zip(rows, keys, strict=True):
        row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS
        if meta.auto_field:
            row.pk = key


def update(rows: Sequence[Model], *names: str) -> None:
    """Like `bulk_update`, for numbers and text that are not null."""
    if not rows:
        return
    meta = rows[0]._meta
    fields: list[Any] = [meta.pk, *map(meta.get_field, names)]
    key, *changes = (f'"{field.column}" = v.column{n}' for n, field in enumerate(fields, 1))
    statement = f"UPDATE {meta.db_table} SET {', '.join(changes)} FROM (VALUES %s) v WHERE {key}"  # noqa: S608
    run(statement, _values(rows, fields))


def _rows(connection: Any, statement: str, values: list[Any]) -> list[Any]:
    rows: list[Any]
    with connection.wrap_database_errors:
        if getattr(connection, "can_run_directly", False):
            rows = connection.run_directly(statement, values)
        else:
            wrapper = connection.cursor()
            with closing(wrapper.cursor) as cursor:
                wrapper.execute(statement, values)
                rows = cursor.fetchall() if cursor.description else []
    return rows


@cache
def _all_of(model: type[_Model]) -> Callable[[], list[_Model]]:
    return prepared(lambda: model._default_manager.all())  # noqa: PLW0108 (it must be a function)


def _values(rows: Sequence[Model], fields: Sequence[Any]) -> list[tuple[Any, ...]]:
    connection = connections[DEFAULT_DB_ALIAS]
    columns = []
    for field in fields:
        column: Iterable[Any] = map(attrgetter(field.attname), rows)
        if isinstance(field, DateTimeField | JSONField):
            column = [field.get_db_prep_save(value, connection) for value in column]
        columns.append(column)
    return list(zip(*columns, strict=True))


def _repeat(mark: str, times: int) -> str:
    return ", ".join([mark] * times)


class _Argument(Expression):
    def __init__(self, index: int) -> None:
        super().__init__()
        self.index = index

    def as_sql(self, *_: Any) -> tuple[str, Any]:
        return "%s", (self,)

    def get_group_by_cols(self) -> list[Any]:
        return []


class _Compiled:
    """What a queryset works out each time it is read, in the manner of `ModelIterable`."""

    def __init__(self, queryset: Any) -> None:
        self._compiler = compiler = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        self._statement, self._values = compiler.as_sql()
        assert not any(map(_is_time, self._values)), "a time must be an argument"
        columns = [column for column, *_ in compiler.select]
        self._converters = compiler.get_converters(columns)
        self._shape: Callable[[Any], Any]
        if queryset._iterable_class is query.ModelIterable:
            self._shape = _maker(compiler.klass_info, columns)
        elif queryset._iterable_class is query.FlatValuesListIterable:
            self._shape = itemgetter(0)
        else:
            self._shape = tuple

    def fetch(self, arguments: Sequence[Any]) -> list[Any]:
        values = [arguments[v.index] if isinstance(v, _Argument) else v for v in self._values]
        rows = run(self._statement, *values)
        if rows and self._converters:
            rows = self._compiler.apply_converters(rows, self._converters)
        return list(map(self._shape, rows))


def _maker(info: dict[str, Any], columns: Sequence[Any]) -> Callable[[Any], Model | None]:
    """What makes a row into an instance, with those of its `select_related`."""
    model, own = info["model"], info["select_fields"]
    names = [columns[index].target.attname for index in own]
    values, key = slice(own[0], own[-1] + 1), own[names.index(model._meta.pk.attname)]
    joined = info.get("related_klass_infos", ())
    related = [(each["local_setter"], _maker(each, columns)) for each in joined]

    def make(row: Sequence[Any]) -> Model | None:
        if row[key] is None:
            return None
        instance: Model = model.__new__(model)  # as unpickling does, for `__init__` is slow
        instance._state = ModelState()
        instance._state.adding, instance._state.db = False, DEFAULT_DB_ALIAS
        vars(instance).update(zip(names, row[values], strict=True))
        for attach, make_related in related:
            attach(instance, make_related(row))
        return instance

    return make


def _is_time(value: Any) -> bool:
    """SQLite is given its times as text."""
    return isinstance(value, date) or bool(isinstance(value, str) and parse_datetime(value))
