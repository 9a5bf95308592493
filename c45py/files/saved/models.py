"""Saving and loading models: in a model file, or beside a stem as `STEM.tree`, `STEM.unpruned` and `STEM.rules`.

Beside a stem, a model is in release 8's format if that and the names file can describe it, and else in a model file.
"""

import os
import zlib
from collections.abc import Iterable
from dataclasses import replace
from typing import BinaryIO

from c45py.core.dates import ISO_FORMATS
from c45py.core.errors import InputError, setting
from c45py.core.read_options import ReadOptions
from c45py.core.run import NoteObserver, ignore
from c45py.core.schema import Kind, Schema
from c45py.core.text import as_bytes, shown
from c45py.files.atomic import write_files
from c45py.files.names import CLASS_NAME_COMMENT, names_text, read_names
from c45py.files.problem import load_schema
from c45py.files.saved import fingerprints
from c45py.files.saved.file_bytes import FileBytes
from c45py.files.saved.fingerprints import Chunks, file_content
from c45py.files.saved.release8 import codec
from c45py.files.saved.release8.format import Misfit, check_savable
from c45py.files.source import MODEL_SUFFIXES, Source, is_table
from c45py.model.base import Model
from c45py.model.tree_model import TreeModel, UnprunedTrees

MODEL_SUFFIX = ".model"
ZIP_START = b"PK\3\4"
CHECKSUM_LINE = b"| c45py rewrites this file while its checksum is %08x\n"


def save_model(path: str, model: Model) -> None:
    write_files({path: _model_file(model)})


def load_model(path: str) -> Model:
    """From a model file, from one of a stem's models, or from the first model that a stem has."""
    if not os.path.isfile(path) or (is_table(path) and file_content(path, len(ZIP_START)) != ZIP_START):
        saved = (f"{path}{suffix}" for suffix in (".tree", ".rules", MODEL_SUFFIX))
        path = next(filter(os.path.isfile, saved), path)
    stem, _, suffix = path.rpartition(".")
    if suffix in MODEL_SUFFIXES:
        return load_beside(Source(stem), suffix)
    with open(path, "rb") as file:
        return _read(file, path)


def check_savable_beside(source: Source, schema: Schema) -> None:
    """Refuse, before learning, a problem whose models could not be saved."""
    if _takes_release8_format(source.stem, schema):
        check_savable(schema, source.names_file)


def save_beside(source: Source, model: Model, note: NoteObserver = ignore) -> None:
    """Save a tree with its unpruned trees, or a ruleset. A table also gets a names file, for people to read."""
    files = _files_beside(source.stem, model, outdating=False)
    write_files(files | _description(source.stem, model.schema, note) if source.is_table else files)


def save_with_names(stem: str, model: Model, note: NoteObserver = ignore) -> None:
    """The same at a stem that may have no names file yet. One that the user wrote, or that has data, is kept."""
    names_file, schema = f"{stem}.names", model.schema
    check_savable_beside(Source(stem), schema)
    exists = os.path.exists(names_file)
    if exists and _declares(read_names(names_file), _as_declared(schema)):
        write_files(_files_beside(stem, model, outdating=False))
    elif exists and (os.path.exists(f"{stem}.data") or not _is_unedited(names_file)):
        raise InputError(f"{names_file}: it declares other attributes or classes than the model's; use another stem")
    else:
        write_files(_files_beside(stem, model, outdating=exists) | _description(stem, schema, note))


def load_beside(source: Source, suffix: str, schema: Schema | None = None) -> Model:
    """One of a stem's models. If a `schema` is given, that of cases already read, the model must agree with it."""
    path = f"{source.stem}.{suffix}"
    try:
        with open(path, "rb") as file:
            return _read_beside(file, source, suffix, schema)
    except FileNotFoundError as error:
        if error.filename != path:
            raise
        if os.path.isfile(source.stem + MODEL_SUFFIX):
            raise InputError(
                f"{path}: there is no such file; give {setting('model', source.stem + MODEL_SUFFIX)}"
            ) from None
        if not source.is_table and schema is None:
            load_schema(source)  # a mistyped stem or a bad names file is the first thing to mend
        raise InputError(f"{path}: there is no such file; {maker(source, suffix)} makes it") from None
    except Misfit as fault:
        cause = f"it is damaged, or was not saved for {source.names_file} ({fault})"
        raise InputError(f"{path}: {cause}; {maker(source, suffix)} makes it again") from None


def _read_beside(file: BinaryIO, source: Source, suffix: str, schema: Schema | None) -> Model:
    content = FileBytes(file)
    if content.has(ZIP_START):
        model = _read(file, file.name)
        if model.kind != suffix or (schema and not _declares(schema, model.schema, model.tested)):
            raise Misfit("it is for other attributes or values")
        return model
    model = codec.decoded(content, suffix, schema or load_schema(source))
    if fingerprints.is_outdated(source.stem, suffix, content, model):
        raise Misfit("it is stale: the attributes or their values have changed since it was saved")
    return model


def remembered(source: Source) -> Source:
    """With the options that its latest saved model was learned with, but for those that are given anew.

    A names file settles all but the words for an unknown value.
    """
    paths = filter(os.path.isfile, (source.stem + suffix for suffix in (".tree", ".rules", MODEL_SUFFIX)))
    latest = max(paths, key=os.path.getmtime, default="")
    if not source.is_table:
        saved = _saved_options(latest) if file_content(latest, len(ZIP_START)) == ZIP_START else None
        return source._replace(options=source.options.otherwise(ReadOptions(unknown=saved.unknown if saved else ())))
    saved = _saved_options(latest)
    if saved is None or source.options.target not in (None, saved.target):
        return source
    return source._replace(options=source.options.otherwise(saved))


def check_same_class(source: Source, schema: Schema, path: str) -> None:
    """A table's last column changes when one is added, and that must not silently change what a model predicts."""
    saved = _saved_options(path) if source.is_table and source.options.target is None else None
    if not (saved and saved.target):
        return
    from c45py.files.tables.spellings import recoded  # release 8's runs are spared the tables' imports

    if schema.class_name not in (saved.target, recoded(saved.target, source.options.encoding)):
        raise InputError(
            f"{path}: it predicts {shown(saved.target)}, and would now predict the last column, "
            f"{shown(schema.class_name)}; name the class with {setting('target')}"
        )


def _saved_options(path: str) -> ReadOptions | None:
    try:
        schema = load_model(path).schema if os.path.isfile(path) else None
    except InputError:
        return None  # it is about to be replaced
    if schema is None or (schema.release8 and not schema.read_options.unknown):
        return None
    if schema.read_options.target is not None or schema.read_options.unknown:
        return schema.read_options
    # Release 8's format keeps no options, but the names show what they were.
    nominal, ignored = ([schema.attributes[n].name for n in schema.numbers_of(k)] for k in (Kind.NOMINAL, Kind.IGNORED))
    return ReadOptions(schema.class_name, tuple(nominal), tuple(ignored))


def _files_beside(stem: str, model: Model, outdating: bool) -> dict[str, Chunks]:
    models = {model.kind: model}
    if isinstance(model, TreeModel) and model.trials:
        unpruned = UnprunedTrees.of(model.schema, [trial.unpruned for trial in model.trials])
        models = {"unpruned": replace(unpruned, learner=model.learner, settings=model.settings), **models}
    if _takes_release8_format(stem, model.schema) and model.costs is None:
        encoded = {suffix: (each, codec.encoded(each)) for suffix, each in models.items()}
        return fingerprints.with_fingerprints(stem, encoded, outdating)
    marks = fingerprints.with_fingerprints(stem, {}, outdating) if outdating else {}
    return marks | {f"{stem}.{suffix}": _model_file(each) for suffix, each in models.items()}


def _takes_release8_format(stem: str, schema: Schema) -> bool:
    """A table's names change from run to run. No names file tells of `N/A`, of origins, or of the rest here."""
    is_told = (not (each.extended or each.origin or each.date_format) for each in schema.attributes)
    return not (is_table(stem) or schema.class_values or schema.read_options.unknown) and all(is_told)


def _model_file(model: Model) -> Chunks:
    from c45py.files.saved.model_file import model_chunks  # release 8's runs are spared zipfile's import

    yield from model_chunks(model)


def _read(file: BinaryIO, path: str) -> Model:
    from c45py.files.saved.model_file import read_model

    return read_model(file, path)


def _description(stem: str, schema: Schema, note: NoteObserver) -> dict[str, Chunks]:
    path, names = f"{stem}.names", as_bytes(names_text(schema))
    if not os.path.lexists(path) or _is_unedited(path):
        return {path: [names, CHECKSUM_LINE % zlib.crc32(names)]}
    if file_content(path) != names:
        note(f"{path} is not as c45py would write it, so it is left as it is; the model does not use it")
    return {}


def _is_unedited(path: str) -> bool:
    content = file_content(path)
    names = content[: -len(CHECKSUM_LINE % 0)]
    return names.startswith(as_bytes(CLASS_NAME_COMMENT)) and content == names + CHECKSUM_LINE % zlib.crc32(names)


def _as_declared(schema: Schema) -> Schema:
    """Without what a names file cannot say: origins, and the formats of dates."""
    attributes = (replace(a, origin=0.0, date_format=ISO_FORMATS.get(a.type_name, "")) for a in schema.attributes)
    return replace(schema, attributes=tuple(attributes))


def _declares(declared: Schema, schema: Schema, numbers: Iterable[int] | None = None) -> bool:
    """Whether the names give the same meaning to the classes and to these attributes; by default to all."""
    if declared.classes not in ((), schema.classes) or len(declared.attributes) != len(schema.attributes):
        return False
    pairs = [(declared.attributes[n], schema.attributes[n]) for n in numbers or range(len(schema.attributes))]
    return all(
        (
            (theirs.name, theirs.collected) == (ours.name, ours.collected)
            and (ours.kind is Kind.IGNORED or (ours.collected and not theirs.values) or theirs == ours)
        )
        or (ours.extended and theirs.values == ours.values[:-1])
        for theirs, ours in pairs
    )


def maker(source: Source, suffix: str) -> str:
    from shlex import quote

    return f"`c45py {'rules' if suffix == 'rules' else 'tree'} -f {quote(source.stem)}`"
