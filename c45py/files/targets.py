"""A continuous target: it is read as an attribute, which the schema then marks."""

from dataclasses import replace

import numpy as np

from c45py.core.cases import Cases
from c45py.core.errors import FOR_CLASSES, InputError, setting
from c45py.core.run import NoteObserver
from c45py.core.schema import Kind, Schema
from c45py.core.text import nearest, shown


def with_target(schema: Schema, name: str | None, path: str) -> Schema:
    """A names file's class takes no part, but is still read."""
    names = [attribute.name for attribute in schema.attributes]
    if name is None and schema.target is not None:
        return schema
    name = schema.class_name if name is None else name.strip()
    if name not in names and name != schema.class_name:
        raise InputError(f"{path}: {setting('target')} {shown(name)} is not an attribute{nearest(name, names)}")
    kind = schema.attributes[names.index(name)].kind if name in names else Kind.NOMINAL
    if kind is Kind.NOMINAL:
        raise InputError(
            f"{path}: {setting('target')} {shown(name)} is nominal; name a continuous attribute, or {FOR_CLASSES}"
        )
    if kind is Kind.IGNORED:
        raise InputError(f"{path}: {setting('target')} {shown(name)} is ignored; name a continuous attribute")
    if schema.target is not None:
        schema = replace(schema, class_name=name)
    return replace(schema, target=names.index(name), release8=False)


def with_known_targets(cases: Cases, path: str, note: NoteObserver) -> Cases:
    name, unknown = shown(cases.schema.target_attribute.name), np.isnan(cases.targets)
    if not unknown.any():
        return cases
    if unknown.all():
        raise InputError(f"{path}: no case has a value for {name}")
    note(f"{path}: cases with no value for {name} are left out ({unknown.sum()} in all)")
    return cases.take(~unknown)
