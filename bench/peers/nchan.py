"""nginx with the nchan module and one worker, where both are installed."""

import os
import re
import shutil
import subprocess
from functools import cache
from pathlib import Path
from typing import Final, NamedTuple

_CONFIGURATION: Final = """
{load_module}
daemon off;
worker_processes 1;
pid nginx.pid;
error_log stderr;
events {{ worker_connections {sockets}; }}
http {{
    access_log off;
    client_body_temp_path body;
    proxy_temp_path proxy;
    fastcgi_temp_path fastcgi;
    scgi_temp_path scgi;
    uwsgi_temp_path uwsgi;
    server {{
        listen {address} backlog=4096;
        location ~ ^/v1/rooms/(\\w+)/stream$ {{
            nchan_subscriber eventsource;
            nchan_channel_id $1;
            nchan_subscriber_first_message newest;
        }}
        location ~ ^/v1/rooms/(\\w+)/publish$ {{
            nchan_publisher;
            nchan_channel_id $1;
        }}
    }}
}}
"""


class Nginx(NamedTuple):
    program: str
    version: str
    load_module: str


@cache
def installed() -> Nginx | None:
    program = shutil.which("nginx", path=os.pathsep.join([*os.get_exec_path(), "/usr/sbin"]))
    if not program:
        return None
    build = subprocess.run([program, "-V"], capture_output=True, text=True).stderr
    version = build.partition("nginx/")[2].partition("\n")[0]
    if re.search(r"--add-module=\S*nchan", build):
        return Nginx(program, version, "")
    folder = re.search(r"--modules-path=(\S+)", build)
    if folder and (module := Path(folder[1], "ngx_nchan_module.so")).exists():
        return Nginx(program, version, f"load_module {module};")
    return None


def describe() -> str:
    nginx = installed()
    return f"nginx {nginx.version} with nchan" if nginx else "no nginx with nchan, so left out"


def command(folder: Path, address: str, sockets: int) -> list[str]:
    nginx = installed()
    assert nginx
    folder.mkdir()
    text = _CONFIGURATION.format(load_module=nginx.load_module, address=address, sockets=sockets)
    (folder / "nginx.conf").write_text(text)
    return [nginx.program, "-p", str(folder), "-c", "nginx.conf"]
