from playwright.sync_api import expect

from tests.frontend.banquet.paper import choose_spreadsheet
from tests.frontend.banquet.test_console import keep_spare_link

ANSWERS = [
    ["Name", "Spouse", "Attending", "Phone"],
    ["Mei Tan", "Al Tan", "Yes", "09171234567"],
    ["Jun Lim", None, "Maybe"],
    ["Ana Uy", None, "Ask me later"],
    ["Bo Go", None, "No"],
    ["Cy Sy +1", None, "Yes"],
]


def opened_names(phone):
    with phone.page.expect_response("**/v1/banquets") as opened:
        phone.tap("Open the banquet")
    keep_spare_link(phone)
    tables = opened.value.request.post_data_json["tables"]
    assert opened.value.ok
    return [[player["name"] for player in table["players"]] for table in tables]


def question(phone, words):
    return phone.front.get_by_role("group", name=words)


def settle(phone, words):
    question(phone, words).get_by_role("button", name="Go on").click()


def choose(phone, label, option):
    phone.front.get_by_role("combobox", name=label).select_option(option)


def choose_text(phone, content):
    with phone.page.expect_file_chooser() as chooser:
        phone.visit("/b/new").tap("Choose the spreadsheet")
    chooser.value.set_files({"name": "list.csv", "mimeType": "", "buffer": content})


def test_nothing_opens_until_the_questions_are_settled_and_answers_outlast_a_reload(phone):
    choose_spreadsheet(phone.visit("/b/new"), ANSWERS)
    phone.sees("5 guests ticked, 1 left out")
    phone.tap("Open the banquet")
    phone.is_told("First settle the questions")

    question(phone, "companions").get_by_role("combobox").select_option("Not used")
    phone.sees("4 guests ticked")
    question(phone, "whether they are coming").get_by_label("Include Ana Uy").uncheck()
    settle(phone, "whether they are coming")
    phone.page.reload()
    question(phone, "bring someone").get_by_label("Add a person to line 6").click()
    question(phone, "bring someone").get_by_label("Another person on line 6").fill("Di Sy")
    settle(phone, "bring someone")

    phone.sees("1 table, 4 guests")
    assert opened_names(phone) == [["Mei Tan", "Jun Lim", "Cy Sy", "Di Sy"]]


def test_the_grid_unticks_renames_and_puts_back_and_namesakes_get_refs(phone):
    choose_spreadsheet(
        phone.visit("/b/new"),
        [["Name", "RSVP"], ["Mei", "y"], ["Jun", "y"], ["Bo", "n"], ["Cy", "y"]],
    )

    phone.field("Include Cy").uncheck()
    phone.field("Include Bo").check()
    phone.field("Name on line 3").fill("Mei")

    phone.sees("1 table, 3 guests")
    assert opened_names(phone) == [["Mei", "Mei", "Bo"]]


def test_a_list_with_unknown_headings_is_read_once_its_columns_have_roles(phone):
    choose_spreadsheet(phone.visit("/b/new"), [["Kuka", "Pöytä"], ["Matti", 1], ["Aino", 2]])

    choose(phone, "What the column A is", "Name")
    choose(phone, "The headings are in", "Row 1")
    choose(phone, "What the column Pöytä is", "Table")

    phone.sees("2 tables, 2 guests")
    assert opened_names(phone) == [["Matti"], ["Aino"]]


def test_another_encoding_mends_garbled_names(phone):
    choose_text(phone, "Name\nJosé Peña\nNiña".encode("cp437"))
    phone.sees("Some characters look wrong")

    choose(phone, "If the names look garbled, try another encoding", "Western (DOS)")

    phone.sees("1 table, 2 guests")
    assert opened_names(phone) == [["José Peña", "Niña"]]


def test_empty_cells_of_tables_are_asked_about(phone):
    choose_text(phone, b"Name,Table\nMei,1\nJun,\nAna,2\nBo,")

    phone.tap("No, they are empty")

    phone.sees("3 tables, 4 guests")


def test_reasons_follow_the_language_and_the_ticks_stay(phone):
    choose_spreadsheet(phone.visit("/b/new"))
    phone.sees("a title")
    phone.field("Include Robert Tan").uncheck()

    phone.page.locator("select.language").select_option("zh-Hans")

    phone.sees("标题")
    phone.sees("共 2 桌，4 人")


def test_the_list_is_changed_only_with_a_warning_once_the_seating_has_been(phone):
    choose_spreadsheet(phone.visit("/b/new"))
    phone.tap("Change Table 2", "Remove Robert Tan", "Done")
    expect(phone.field("Include 张芳")).to_have_count(0)

    phone.confirm("Change the list")

    phone.sees("2 tables, 5 guests")
    expect(phone.field("Include 张芳")).to_be_checked()


def test_a_changed_list_is_asked_about_before_its_changes_are_shown(phone, new_banquet):
    new_banquet(tables=[{"players": ["Mei", "Jun"]}]).organise_from(phone)
    rows = [["Name", "RSVP"], ["Mei", "yes"], ["Jun", "maybe"]]
    choose_spreadsheet(phone, rows, "Choose a changed list")
    phone.tap("See what changes")
    phone.is_told("First settle the questions")

    question(phone, "whether they are coming").get_by_label("Include Jun").uncheck()
    phone.tap("Go on as ticked", "See what changes")

    phone.sees("1 gone")
