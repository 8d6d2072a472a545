"""python -m bench.browser URL: opens a room twice in Chromium on slow 4G, and prints figures."""

import json
import shutil
import sys

from playwright.sync_api import Page, sync_playwright

_SLOW_4G = {
    "offline": False,
    "latency": 150,
    "downloadThroughput": 1_600_000 / 8,
    "uploadThroughput": 750_000 / 8,
}
_FLAGS = ["--no-proxy-server", "--disable-background-networking", "--disable-component-update"]
_NOTE_WHEN_A_NAME_SHOWS = """new MutationObserver(() => {
    if (document.querySelector("button[aria-label='I am Mei']")) window.shown ??= performance.now();
}).observe(document, { childList: true, subtree: true })"""


def _seconds_to_a_name(page: Page, url: str) -> float:
    page.goto("about:blank")
    page.goto(url, wait_until="commit")
    page.get_by_role("button", name="I am Mei").wait_for()
    page.wait_for_timeout(3000)  # for whatever the page asks for afterwards
    return float(page.evaluate("window.shown")) / 1000


def main(url: str) -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=_FLAGS)
        page = browser.new_page(viewport={"width": 390, "height": 750}, locale="en")
        page.add_init_script(_NOTE_WHEN_A_NAME_SHOWS)
        network = page.context.new_cdp_session(page)
        network.send("Network.enable")
        network.send("Network.emulateNetworkConditions", _SLOW_4G)
        requests: list[str] = []
        page.on("request", lambda request: requests.append(request.url))
        first = _seconds_to_a_name(page, url)
        # The tab's icon counts once, whether or not this browser reports it.
        count = 1 + sum(x.startswith("http") and "icon.svg" not in x for x in requests)
        print(json.dumps([count, first, _seconds_to_a_name(page, url)]))


if __name__ == "__main__":
    main(sys.argv[1])
