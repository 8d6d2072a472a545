"""Tells a file's format from its bytes, and reads it or refuses it by name."""

import io
import re
import zipfile
from typing import Final

import chardet

from domain.messages import Message, say
from domain.refusals import Refusal
from domain.roster.delimited import read_text
from domain.roster.model import Choices, Roster, Sheet, unreadable
from domain.roster.seating import seat
from domain.roster.sheets import read_sheets

# What spreadsheet programs write: Unicode, and the code pages of China, Taiwan and Hong Kong,
# Japan, Korea, Windows in the West, and old Macs.
CHARSETS: Final = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("gb18030", "big5hkscs", "cp932", "cp949", "cp1252", "mac-roman"),
)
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
        rb"(?i)--.{1,80}\nContent-Disposition:",
        say("Send the file itself as the body, and not in a form."),
    ),
    (
        rb"(?i)(\xef\xbb\xbf)?\s{0,99}(<(\?xml|!doctype|!--|html|table|meta|head|style|body|div)|MIME-Version:)",
        say(
            "This is a web page or XML, whatever its name ends in. Open it in a spreadsheet "
            "program, and save it as .xlsx."
        ),
    ),
]


def is_workbook(content: bytes) -> bool:
    return content.startswith((_ZIP, _COMPOUND_FILE))


def read_roster(content: bytes, choices: Choices) -> Roster:
    """Raises an `invalid_request` Refusal."""
    if is_workbook(content):
        return seat(read_sheets(_sheets(content), choices), choices)
    for signature, refusal in _OTHER_FORMATS:
        if re.match(signature, content, re.DOTALL):
            raise unreadable(refusal)
    charset = (
        choices.charset
        or chardet.detect(
            content,
            include_encodings=CHARSETS,
            max_bytes=len(content) + 1,
            compat_names=False,
            no_match_encoding="utf-8",
        )["encoding"]
    )
    if not charset:
        raise unreadable(
            say("This isn't text or a spreadsheet. Send an .xlsx or CSV file, or paste names.")
        )
    return seat([read_text(content.decode(charset, "replace"), choices)], choices, charset)


def _sheets(content: bytes) -> list[Sheet]:
    # Imported here, as text needs none of the libraries that it loads.
    from infra.roster_files.workbooks import read_workbook

    try:
        if content.startswith(_ZIP):
            _check_archive(content)
        elif "WordDocument".encode("utf-16-le") in content:
            raise unreadable(_DOCUMENT)
        elif "EncryptedPackage".encode("utf-16-le") in content:
            raise unreadable(_PASSWORD)
        return read_workbook(content)
    except (Refusal, MemoryError):
        raise
    except Exception as error:  # The libraries raise almost anything for a damaged file.
        if "encrypted" in str(error):
            raise unreadable(_PASSWORD) from None
        if "limit exceeded" in str(error):  # calamine holds every cell up to the farthest.
            raise MemoryError from None
        cause = say("This file is damaged or incomplete. Open it, and save it again as .xlsx.")
        raise unreadable(cause) from None


def _check_archive(content: bytes) -> None:
    archive = zipfile.ZipFile(io.BytesIO(content))
    names = set(archive.namelist())
    if any(name.endswith((".iwa", "Index.zip")) for name in names):
        raise unreadable(
            say("This is a Numbers file. In Numbers, choose File, Export To, Excel, and send that.")
        )
    if "word/document.xml" in names:
        raise unreadable(_DOCUMENT)
    if not names & {"[Content_Types].xml", "content.xml"}:
        raise unreadable(say("This is a ZIP archive. Unpack it, and send the spreadsheet in it."))
    if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED:
        cause = say(
            "This file unpacks to more than {limit} MiB. Copy the roster's columns into a "
            "new file, and send that.",
            limit=MAX_UNPACKED // 2**20,
        )
        raise unreadable(cause)
    # calamine would unpack a member past the size that it declares. This stops there, and fails.
    if damaged := archive.testzip():
        raise zipfile.BadZipFile(damaged)
