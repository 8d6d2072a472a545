"""Each sheet, downloaded from the page and opened in LibreOffice Calc."""

import subprocess
from xml.etree import ElementTree

from tests.frontend.other_engines import program
from tests.frontend.remote_room import ONE_RED

PLAIN = ["张芳", "陳偉", "José Peña", 'Tan, "Bo"', "June Tan"]
LIKE_A_VALUE = ["00006", "1 Jan", "1月2日", "3/4", "1e5", "TRUE", "12345678901234567890"]
LIKE_A_FORMULA = ["=1+1", "+65 Mei", "@Lola", '="a"&"b"']
TYPED = PLAIN + LIKE_A_VALUE + LIKE_A_FORMULA

# Commas, double quotes, UTF-8, and the setting that turns the most text into numbers and dates.
IMPORT = "CSV:44,34,76,1,,1033,false,true"
TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"


def cells(row):
    for cell in row:
        shown = "".join("".join(line.itertext()) for line in cell)
        yield from [(shown, cell.get(f"{OFFICE}value-type"))] * int(
            cell.get(f"{TABLE}number-columns-repeated", 1)
        )


def opened(files, folder):
    """For each file, what Calc shows under each heading, with each cell's type."""
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    convert = ["--headless", f"--infilter={IMPORT}", "--convert-to", "fods", "--outdir", folder]
    subprocess.run([program("soffice"), profile, *convert, *files], check=True, capture_output=True)
    for file in files:
        rows = ElementTree.parse(file.with_suffix(".fods")).iter(f"{TABLE}table-row")
        yield {heading: column for (heading, _), *column in zip(*map(cells, rows), strict=True)}


def test_names_and_ids_stay_as_they_were_typed(phone, new_room, tmp_path):
    room = new_room(players=[{"name": text, "ref": text, "group": text} for text in TYPED])
    room.throw(*[ONE_RED] * len(TYPED))
    room.send("POST", "/end")
    phone.visit(room.link).unfold("For checking")
    files = [tmp_path / f"{name}.csv" for name in ("scores", "throws", "prizes")]
    for file in files:
        with phone.page.expect_download() as download:
            phone.page.locator(f"a[href*='{file.name}']").first.click()
        download.value.save_as(file)

    scores, throws, prizes = opened(files, tmp_path)

    for heading in ("Name", "Reference", "Group"):
        assert prizes[heading] == [(text, "string") for text in TYPED], heading
    # Programs read these two, and were promised the apostrophe. Calc shows it.
    marked = [(text if text in PLAIN else f"'{text}", "string") for text in TYPED]
    for heading in ("name", "ref", "group"):
        assert scores[heading] == throws[heading] == marked, heading
