"""The code in the README and the docs, taken out so that it can be run."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
USUAL_ADDRESS = "http://127.0.0.1:8000"

# Stands in for curl to note each refusal. It presses Ctrl-C at a stream's first heartbeat, by when
# the history has all come.
_CURL = """
curl() {
  case " $* " in *" -N "*) command curl -s "$@" | cut_off; return ;; esac
  failure=0
  command curl -s -D headers "$@" || failure=$?
  read -r _ status _ < headers
  # A loop on `curl -sf` is meant to end on a 409.
  case "$status $*" in 2* | "409 -sf "*) ;; *) echo "$status" >> refusals ;; esac
  return $failure
}
cut_off() {
  pings=
  while IFS= read -r line; do
    [ "$line" != "event: ping" ] || pings=x$pings
    [ "$pings" != xx ] || return 0
    printf '%s\\n' "$line"
  done
  echo "a stream that ended" >> refusals
}
"""


def code_blocks(page, language):
    text = (ROOT / page).read_text("utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)


def run_curl_blocks(page, server, folder):
    """Run a page's curl commands in one shell, and return what they print.

    Only the calls that the page marks with a status, as in `# 409`, may be refused.
    """
    script = "".join(
        block
        for block in code_blocks(page, "sh")
        if re.search(r"\bcurl ", block) and not re.search(r"^(make|git|uv) ", block, re.MULTILINE)
    )
    assert set(re.findall(r"https?://[\w.:-]+", script)) == {USUAL_ADDRESS}
    programs = {"curl": shutil.which("curl"), "sed": shutil.which("sed"), "python3": sys.executable}
    for name, program in programs.items():
        assert program, f"This test needs {name}."
        (folder / name).symlink_to(program)
    (folder / "refusals").touch()

    shell = subprocess.run(
        ["/bin/sh", "-euc", _CURL + script.replace(USUAL_ADDRESS, server.url)],
        cwd=folder,
        env={"PATH": str(folder), "PYTHONUTF8": "1"},
        capture_output=True,
        encoding="utf-8",
        timeout=100,
    )
    assert (shell.returncode, shell.stderr) == (0, ""), shell.stderr + shell.stdout[-1000:]
    marked = re.findall(r"# (\d{3}) (\w+)$", script, re.MULTILINE)
    assert (folder / "refusals").read_text().splitlines() == [status for status, _ in marked]
    assert all(f'"code":"{code}"' in shell.stdout for _, code in marked)
    return shell.stdout
