"""How a kind of file marks its cells and rows, and how the data file does."""

from collections.abc import Iterator, Sequence

from c45py.core.cases import Cases
from c45py.core.text import as_text, shown
from c45py.files.scanner import tidied

# A sure end of a row is looked for in only this many bytes at the end of a block.
LOOK_BACK = 1 << 16
SEPARATOR_NAMES = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars", " ": "spaces"}


class Dialect:
    """The plainest: one row a line, and a comma between cells."""

    separator = ","
    comment = ""
    quotes = ""
    escape = ""
    period = ""
    decimal_mark = "."
    wraps = False
    """Whether a row goes on after a separator at the end of a line."""
    multiline_quotes = False
    skips_empty_rows = False
    """Whether a line of nothing but separators counts as blank."""
    keeps_blank_lines = False
    """Whether a blank line is a row, where rows have one cell."""

    def stops(self) -> tuple[str, str]:
        """The characters besides line ends that may end a bare cell, in two groups that each differ in one bit."""
        return self.separator, self.comment or self.separator

    def text_of(self, spelling: str) -> str:
        """What a cell says, given how it is written."""
        return spelling.strip()

    def as_written(self, block: bytes, start: int, stop: int) -> str:
        """The cell in this range, as it is copied to the output."""
        return self.text_of(as_text(block[start:stop]))

    def plain_blocks(self, blocks: Iterator[bytes], path: str, line: int) -> Iterator[bytes]:
        """The same lines, which start at this one, with just a separator between cells."""
        return blocks

    def weighted(self, cases: Cases) -> Cases:
        """With the weights that their rows gave themselves, if any did."""
        return cases

    def is_sure_end(self, block: bytes, end: int) -> bool:
        """Whether the line that ends here ends a row, judging only by the bytes just before. False if in doubt."""
        return True

    def unfinished(self, row: str, names: Sequence[str]) -> str:
        """The message about a row that does not end."""
        cells = [cell.strip() for cell in row.partition("\n")[0].split(self.separator)]
        opening = [number for number, cell in enumerate(cells) if cell.startswith('"') and cell.count('"') % 2]
        where = f"in {shown(names[opening[-1]])}" if opening and opening[-1] < len(names) else "in this row"
        return f'a quote {where} is never closed, and would swallow the rows below; write a lone quote as `""""`'

    def miscount_hint(self, row: str, count: int, width: int) -> str:
        """The end of the message about a row with the wrong number of cells."""
        separators = SEPARATOR_NAMES.get(self.separator, shown(self.separator))
        return f"; put quotes around a value that holds {separators}" if count > width else ""


class DataDialect(Dialect):
    comment = "|"
    escape = "\\"
    period = "."
    wraps = True

    def unfinished(self, row: str, names: Sequence[str]) -> str:
        return "the file ends inside this case, which is short of a value or of its class"

    def stops(self) -> tuple[str, str]:
        return ",.", "|\\"

    def text_of(self, spelling: str) -> str:
        return tidied(spelling)

    def is_sure_end(self, block: bytes, end: int) -> bool:
        start = max(0, end - LOOK_BACK)
        last = block[start:end].rstrip()
        line_start = max(last.rfind(b"\n"), last.rfind(b"\r")) + 1
        content = last[line_start:].partition(b"|")[0].rstrip()
        return bool(line_start and content) and not content.endswith(b",") and b"\\" not in content

    def miscount_hint(self, row: str, count: int, width: int) -> str:
        for separator in ";\t ":
            if count < width and len([cell for cell in row.split(separator) if cell]) >= width > 2 * count - 1:
                return (
                    f"; its values seem to be separated by {SEPARATOR_NAMES[separator]}, and a data file needs commas "
                    "(a table with a header row is read as it is, with -f FILE.csv)"
                )
        if "\n" in row.strip():
            return "; it runs over more than one line, since a line that ends in a comma goes on"
        if count > width and ". " in row:
            return "; a period before a space ends a value, unless it is written `\\.`"
        return " (one for each attribute, and the class)"


def with_plain_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")
