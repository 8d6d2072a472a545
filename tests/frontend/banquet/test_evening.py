"""One whole evening in browsers, for an organiser who reads only Chinese."""

import csv

from playwright.sync_api import expect

from tests.frontend.banquet.conftest import LAPTOP, PROJECTOR
from tests.frontend.banquet.paper import choose_spreadsheet, scan
from tests.frontend.remote_room import NOTHING, ONE_RED


def record(scorer, name, dice):
    scorer.sees_headline(f"{name}’s turn")
    scorer.tap(*dice, f"Record for {name}")


def test_an_evening_from_the_spreadsheet_to_the_prize_list(new_phone):
    organiser = new_phone(viewport=LAPTOP, locale="zh-CN").visit("/")
    organiser.follow("办多桌宴会")
    choose_spreadsheet(organiser, button="选择名单表格")
    organiser.sees("共 2 桌，5 人")
    organiser.sees("2026 年中秋晚宴名单")
    organiser.field("宴会名称").fill("鹭江公司中秋晚宴")
    organiser.tap("创建宴会")
    organiser.field("我已发给自己，或另外保存好了").check()
    organiser.tap("进入控制台")

    organiser.follow("打印桌卡")
    cards = organiser.page.locator(".printed")
    expect(cards).to_have_count(5)
    poster, _, second_table, *scorers_cards = (scan(card) for card in cards.all())
    organiser.follow("控制台")
    hall = new_phone(viewport=PROJECTOR, locale="zh-CN").visit(f"{poster}?view=screen")
    hall.sees_headline("等待开博")

    guest = new_phone().visit(poster)
    guest.field("Your full name").fill("林美玲")
    guest.tap("Find")
    guest.sees("Table 2")
    guest.sees("scan the card on it")
    guest.visit(second_table).sees("Table 2 · 鹭江公司中秋晚宴")

    first, second = (new_phone().visit(link) for link in scorers_cards)
    organiser.confirm("全场开博")
    record(first, "张芳", "444412")
    hall.sees("1 号桌 张芳 暂居状元")
    record(second, "陈伟", ONE_RED)
    record(second, "林美玲", "444465")
    guest.sees("Leads for the top prize")
    expect(hall.page.locator(".standing .holder")).to_have_text(["林美玲 2 号桌", "张芳 1 号桌"])

    organiser.tap("宣布结束", "博完这一轮结束")
    hall.sees_headline("最后一轮")
    record(first, "陈伟", NOTHING)
    record(second, "Robert Tan", NOTHING)
    hall.sees_headline("各桌已结束")

    organiser.tap("开王中王决赛")
    organiser.field("奖品（可不填）").fill("电饭煲")
    organiser.tap("开王中王决赛")
    hall.sees("请 2 位选手上台")
    organiser.follow("进入决赛桌")
    organiser.tap("开始博饼")
    finalists = ["张芳（1 号桌）", "林美玲（2 号桌）"] * 2
    for name, dice in zip(finalists, ["444445", NOTHING, NOTHING, NOTHING], strict=True):
        expect(hall.page.locator("h1")).to_contain_text(name)
        expect(hall.front).not_to_contain_text("博得")
        expect(hall.page.locator(".winner")).to_have_count(0)
        expect(organiser.page.locator("h1")).to_contain_text(name)
        organiser.tap(*dice)
        organiser.tap(f"记给{name}")
    hall.sees_headline("王中王")
    expect(hall.page.locator(".winner")).to_have_text("张芳")

    organiser.follow("控制台")
    organiser.sees("恭喜张芳博得王中王！")
    with organiser.page.expect_download() as download:
        organiser.tap("领奖名单（表格）")
    text = download.value.path().read_text(encoding="utf-8-sig")
    headings, *rows = csv.reader(text.splitlines())
    assert "名字" in headings
    assert [row[headings.index("名字")] for row in rows if "电饭煲" in row] == ["张芳"]
    assert {row[headings.index("名字")] for row in rows} == {"张芳", "陈伟", "林美玲"}
    with organiser.page.expect_download() as download:
        organiser.tap("带签名的完整记录")
    assert "FinalOpened" in download.value.path().read_text(encoding="utf-8")
