"""Checks that the view on show can be read. Set BOBING_SCREENSHOTS to a folder to see each one."""

import os
from pathlib import Path

from tests.manual import ROOT

CHECK = (ROOT / "frontend/page/test/legibility.js").read_text(encoding="utf-8")

# A sheet covers the language picker, so this changes it from a script. The house rules' words come
# from the service, and so are waited for.
SPEAK = """async (language) => {
    const picker = document.querySelector("select.language");
    const [{ fetch }, reads] = [window, []];
    window.fetch = (url, options) => {
        const reply = fetch(url, options);
        if (url.endsWith("/rulesets")) reads.push(reply.then((each) => each.clone().text()));
        return reply;
    };
    picker.value = language;
    picker.dispatchEvent(new Event("input"));
    while (document.documentElement.lang !== language) await new Promise(requestAnimationFrame);
    window.fetch = fetch;
    await Promise.allSettled(reads);
    for (const _ of [...reads, ...reads]) await new Promise(requestAnimationFrame);
}"""


def enlarge_text(phone, percent):
    """As some phones do it: text and rems grow, but the screen and its media queries don't."""
    phone.page.add_init_script(f"""addEventListener("DOMContentLoaded", () => {{
        const {{ style }} = document.documentElement;
        style.fontSize = "{112.5 * percent / 100}%";
    }})""")
    return phone


def unreadable(phone):
    return phone.page.evaluate(CHECK)


def faults_in_each_language(phone, view):
    """Leaves the page in English."""
    faults = {}
    for language in ("zh-Hans", "zh-Hant", "en"):
        phone.page.evaluate(SPEAK, language)
        faults[language] = unreadable(phone)
        if folder := os.environ.get("BOBING_SCREENSHOTS"):
            test = os.environ["PYTEST_CURRENT_TEST"].split("::")[-1].split()[0]
            whole = phone.page.get_by_role("dialog").count() == 0
            phone.page.screenshot(
                path=Path(folder, test, f"{view}-{language}.png"), full_page=whole
            )
    return {language: found for language, found in faults.items() if found}
