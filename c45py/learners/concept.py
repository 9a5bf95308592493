"""A concept's class and its groups of values, from what the user names."""

from c45py.concepts.language import Groups
from c45py.core.cases import Cases
from c45py.core.errors import InputError, setting
from c45py.core.run import NoteObserver
from c45py.core.schema import Schema
from c45py.core.text import first_few
from c45py.files.names import read_names
from c45py.files.source import Source

MOST_CLASSES_NAMED = 20
AFFIRMATIVE = ("yes", "true", "positive", "1", "+")


def listed_classes(schema: Schema) -> str:
    return first_few(schema.classes, MOST_CLASSES_NAMED)


def positive_class(source: Source | None, cases: Cases, name: str | None) -> int:
    """The named class, the affirmative one, or the first that a names file declares. Data in memory have no source."""
    classes, place = cases.schema.classes, f"{source.data_file}: " if source else ""
    if name is None:
        affirmative = [each for each in classes if each.lower() in AFFIRMATIVE]
        if len(affirmative) != 1 and len(classes) > 1 and not _declares_classes(source):
            listed = listed_classes(cases.schema)
            raise InputError(f"{place}name the class that is the concept with {setting('positive')}: {listed}")
        name = affirmative[0] if len(affirmative) == 1 else classes[0]
    if name not in classes or classes.index(name) not in cases.labels:
        raise InputError(f"{place}no case is of class `{name}`; name another with {setting('positive')}")
    return classes.index(name)


def value_groups(source: Source | None, schema: Schema, path: str | None, note: NoteObserver) -> Groups:
    if not path:
        return {}
    from c45py.files.hierarchy import read_hierarchy

    declared = bool(source and not source.is_table) and not any(each.collected for each in schema.attributes)
    return read_hierarchy(
        path, schema, declared=declared, note=note, encoding=source.options.encoding if source else None
    )


def _declares_classes(source: Source | None) -> bool:
    return bool(source and not source.is_table and read_names(source.names_file, source.options.encoding).classes)
