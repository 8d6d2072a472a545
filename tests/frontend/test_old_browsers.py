"""The checks that hold the page to Chrome 80 and Safari 14, and what an older browser is told."""

import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.frontend.conftest import SITE

FRONTEND = Path(__file__).parents[2] / "frontend"

NEW_APIS = [
    "[1].at(0);",
    "structuredClone({});",
    "'a'.replaceAll('a', 'b');",
    "Object.hasOwn({}, 'a');",
    "new Intl.ListFormat();",
    "document.body.replaceChildren();",
    "document.createElement('dialog').showModal();",
    "AbortSignal.timeout(1);",
]
NEW_CSS = [
    "a { display: flex; gap: 1px }",
    "a { gap: 1px }",
    "a { align-items: end }",
    "a { inset: 0 }",
    "a { aspect-ratio: 1 }",
    "a { height: 1dvh }",
    "a { overflow: clip }",
    "a { color: color-mix(in srgb, red, blue) }",
    "a:has(b) { top: 0 }",
    ":is(a, b) { top: 0 }",
    "a:not(b, i) { top: 0 }",
    "a { & b { top: 0 } }",
    "@media (width > 1px) { a { top: 0 } }",
    "@container (min-width: 1px) { a { top: 0 } }",
]


def complaints(*command, source=None):
    run = subprocess.run(command, cwd=FRONTEND, input=source, capture_output=True, text=True)
    assert run.returncode == 1, run.stderr
    return run.stdout + run.stderr


def test_syntax_that_the_bundler_cannot_rewrite_is_refused():
    name = "--stdin-filename=page/src/a.js"
    report = complaints("node_modules/.bin/eslint", "--stdin", name, source="/(?<=a)b/.test('');")

    assert "lookbehind" in report


@pytest.mark.parametrize(
    ("script", "name", "new", "allowed"),
    [
        ("check-apis.js", "a.js", NEW_APIS, "[[1]].flat();\n// Optional API: why.\n[1].at(0);"),
        (
            "check-css.js",
            "a.css",
            NEW_CSS,
            "a { display: grid; gap: 1px }\n/* Optional: why. */\na { inset: 0 }",
        ),
    ],
    ids=["APIs", "CSS"],
)
def test_newer_features_are_refused_unless_marked_optional(tmp_path, script, name, new, allowed):
    (tmp_path / name).write_text("\n".join([*new, allowed]))
    report = complaints("node", f"scripts/browser-support/{script}", tmp_path / name)

    refused = {int(line.split(":")[1]) for line in report.splitlines()}
    assert refused == set(range(1, len(new) + 1))


@pytest.fixture
def page(chromium, server):
    """Unlike a phone, it may have script errors."""
    page = chromium.new_page(base_url=server.url.replace("127.0.0.1", SITE))
    yield page
    page.close()


def test_a_browser_that_cannot_parse_the_page_is_told_so_in_three_languages(page):
    page.route(
        "**/main-*.js", lambda route: route.fulfill(body="a |> b", content_type="text/javascript")
    )
    page.goto("/")

    shown = page.locator("body").inner_text()
    assert all(words in shown for words in ("too old", "太旧", "太舊"))
    assert "connection" not in shown


@pytest.mark.parametrize("script", ["main", "chunk", "en"])
def test_a_script_that_is_lost_on_the_way_is_not_blamed_on_the_browser(page, script):
    page.route(f"**/{script}-*.js", lambda route: route.abort())
    page.goto("/")

    expect(page.get_by_text("Check your connection, then reload")).to_be_visible()
    expect(page.get_by_text("too old")).to_be_hidden()


def test_a_browser_that_runs_the_page_is_told_nothing(page):
    page.goto("/")

    expect(page.locator(".cannot-start:visible")).to_have_count(0)
    expect(page.get_by_text("Host a game")).to_be_visible()
