"""Tells a file's format from its bytes, and reads it or refuses it by name."""

import io
import re
import zipfile
from typing import Final

from domain.messages import Message, say
from domain.refusals import Refusal
from domain.roster.delimited import read_text
from domain.roster.model import Reading, Roster, Sheet, unreadable
from domain.roster.seating import seat
from domain.roster.workbook import read_sheets
from infra.roster_files.encodings import decode

MAX_UNPACKED: Final = 16 * 1024 * 1024

_ZIP: Final = b"PK\x03\x04"
_COMPOUND_FILE: Final = b"\xd0\xcf\x11\xe0"  # .xls, .doc, and any encrypted Office file

_PASSWORD: Final = say("This file is protected by a password. Save a copy without one.")
_DOCUMENT: Final = say("This is a document, not a spreadsheet. Copy its names, and paste them.")
_OTHER_FORMATS: Final[list[tuple[bytes, Message]]] = [
    (rb"%PDF-", say("This is a PDF. Send the spreadsheet that it was made from, or paste names.")),
    (
        rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|....ftyp",
        say("This is a picture. Send the spreadsheet that it shows, or paste the names."),
    ),
    (rb"\{\\rtf", _DOCUMENT),
    (
        rb"(?i)(\xef\xbb\xbf)?\s{0,99}(<(\?xml|!doctype|html|table|meta|head)|MIME-Version:)",
        say(
            "This is a web page or XML, whatever its name ends in. Open it in a spreadsheet "
            "program, and save it as .xlsx."
        ),
    ),
]


def is_workbook(content: bytes) -> bool:
    return content.startswith((_ZIP, _COMPOUND_FILE))


def read_roster(content: bytes, table_size: int | None = None) -> Roster:
    """Raises an `invalid_request` Refusal."""
    return seat(_read(content), table_size)


def _read(content: bytes) -> Reading:
    if is_workbook(content):
        return read_sheets(_sheets(content))
    for signature, refusal in _OTHER_FORMATS:
        if re.match(signature, content, re.DOTALL):
            raise unreadable(refusal)
    if re.match(rb"--[^\r\n]{1,80}\r\nContent-Disposition:", content, re.IGNORECASE):
        raise unreadable(say("Send the file itself as the body, and not in a form."))
    return read_text(decode(content))


def _sheets(content: bytes) -> list[Sheet]:
    # Imported here, as the libraries take a quarter of a second to load and text needs neither.
    from infra.roster_files import workbooks

    try:
        if content.startswith(_ZIP):
            _check_archive(content)
            return workbooks.read_xlsx(content)
        if "EncryptedPackage".encode("utf-16-le") in content:
            raise unreadable(_PASSWORD)
        if "WordDocument".encode("utf-16-le") in content:
            raise unreadable(_DOCUMENT)
        return workbooks.read_xls(content)
    except (Refusal, MemoryError):
        raise
    except Exception as error:  # The libraries raise almost anything for a damaged file.
        if "encrypted" in str(error):
            raise unreadable(_PASSWORD) from None
        cause = say("This file is damaged or incomplete. Open it, and save it again as .xlsx.")
        raise unreadable(cause) from None


def _check_archive(content: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        _check_kind(set(archive.namelist()))
        # zipfile never unpacks more than the size that a member declares.
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED:
            cause = say(
                "This file unpacks to more than {limit} MiB. Copy the roster's columns into a "
                "new file, and send that.",
                limit=MAX_UNPACKED // 2**20,
            )
            raise unreadable(cause)


def _check_kind(names: set[str]) -> None:
    if any(name.endswith((".iwa", "Index.zip")) for name in names):
        raise unreadable(
            say("This is a Numbers file. In Numbers, choose File, Export To, Excel, and send that.")
        )
    if "word/document.xml" in names:
        raise unreadable(_DOCUMENT)
    for member, extension in (("content.xml", ".ods"), ("xl/workbook.bin", ".xlsb")):
        if member in names:
            raise unreadable(say("{kind} files can't be read. Save it as .xlsx.", kind=extension))
    if "[Content_Types].xml" not in names:
        raise unreadable(say("This is a ZIP archive. Unpack it, and send the spreadsheet in it."))
