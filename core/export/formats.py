"""Every export, chosen by the extension of its file. Each writer imports its own libraries, only when it runs."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from core.errors import UserError
from core.files import atomic_write, refuse_replacing
from core.progress import Progress
from core.study.keeping.saving import Work

FORMATS = {
    "html": ("Report", "One page with the question, tree, rules and scores. It opens offline and has no data rows."),
    "xlsx": ("Excel workbook", "The rules, and a sheet of formulas that answers as you type or paste rows."),
    "txt": ("Rules as text", "One rule for each leaf, in plain words."),
    "png": ("PNG picture", "For a slide or a message."),
    "svg": ("SVG picture", "Sharp at any size, with text that can be edited."),
    "pdf": ("PDF picture", "For printing, with text that can be searched."),
    "sql": ("SQL", "One SELECT that adds a prediction to every row of a table."),
    "py": ("Python", "A module with predict(row) that needs nothing but Python."),
    "json": ("JSON", "The tree as nested nodes, for other programs."),
    "dot": ("Graphviz DOT", "The tree as a graph, for Graphviz."),
}
PICTURES = ("png", "svg", "pdf")
OPTION_FORMATS = {"dialect": ("sql",), "table": ("sql",), "probability": ("sql",), "whole": PICTURES}


@dataclass(frozen=True)
class ExportOptions:
    dialect: str = "sqlite"
    table: str = "data"
    probability: bool = False  # SQL: add the probability of the class of interest.
    whole: bool = False  # Pictures: do not fold a large tree.


def format_of(path: Path) -> str:
    extension = path.suffix.lower().removeprefix(".")
    if extension not in FORMATS:
        raise UserError(f'Cannot export "{path.name}". End its name with one of: .{", .".join(FORMATS)}.')
    return extension


def export(work: Work, path: Path, options: ExportOptions, progress: Progress) -> str:
    """Gives a note if the export leaves something out."""
    extension = format_of(path)
    refuse_replacing(path, work.data.path)
    progress.report(f"Exporting {path.name}")
    with atomic_write(path) as stream:
        if extension in PICTURES:
            from core.drawing.picture import save_picture

            note = save_picture(work.model, stream, extension, options.whole, progress=progress)
        elif extension == "xlsx":
            from core.export.excel.tree_book import write_tree_book

            note = write_tree_book(work.model, stream, progress)
        else:
            note = ""
            _write_pieces(_text(work, extension, options, progress), stream, progress)
        progress.check()
    return note


def _text(work: Work, extension: str, options: ExportOptions, progress: Progress) -> Iterable[str]:
    if extension == "sql":
        from core.export.sql.query import tree_query

        return [tree_query(work.model, options.dialect, options.table, progress, options.probability)]
    if extension == "html":
        from core.export.report import report_page

        return [report_page(work, progress)]
    if extension == "py":
        from core.export.python_code import python_module

        return [python_module(work.model, progress)]
    from core.export import dot, json_tree, rule_list

    return {"txt": rule_list.rule_pieces, "json": json_tree.json_pieces, "dot": dot.dot_pieces}[extension](work.model)


def _write_pieces(pieces: Iterable[str], stream: BinaryIO, progress: Progress) -> None:
    for piece in pieces:
        progress.check()
        stream.write(piece.encode())
