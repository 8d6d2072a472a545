"""python -m bench [MEASURE…] [--runs N] [--quick] [--beside BOBING] [--json FILE]"""

import gc
import signal
import sys
import time
from pathlib import Path

import msgspec
import rich_click as click
import uvloop

from bench import printing
from bench.machine import describe_machine
from bench.measures import MEASURES
from bench.result import Result, Spoiled
from bench.rig import Rig, open_rig
from infra.errors import SetupError

_LISTING = "\n\n".join(f"{name}: {measure.__doc__}" for name, measure in MEASURES.items())


@click.command(epilog=_LISTING)
@click.argument("names", nargs=-1, type=click.Choice(list(MEASURES)), metavar="[MEASURE]...")
@click.option("--runs", type=click.IntRange(1), help="Runs to take each median of (3).")
@click.option("--quick", is_flag=True, help="One tiny run, only to show that a measure works.")
@click.option(
    "--beside",
    "baseline",
    type=click.Path(exists=True, dir_okay=False, executable=True, path_type=Path),
    help="Another build's bobing command. rolls, fanout, idle, festival, page and verify use it.",
)
@click.option(
    "--json",
    "json_file",
    type=click.Path(dir_okay=False, writable=True, path_type=Path),
    help="Also write every sample to this file.",
)
def main(
    names: tuple[str, ...],
    runs: int | None,
    quick: bool,
    baseline: Path | None,
    json_file: Path | None,
) -> None:
    """Measure Bobing beside its peers, over loopback. With no MEASURE, take them all.

    Exits 1 if a measure was spoiled, as by an error reply or a lost roll. A missed target is
    only reported. Postgres keeps its data under TMPDIR, which should be on a real disk.
    """
    if json_file and not json_file.parent.is_dir():
        raise click.BadParameter(f"There is no folder {json_file.parent}.", param_hint="--json")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    gc.disable()  # A pause in the generator would be charged to the server.
    results: dict[str, Result] = {}
    try:
        with open_rig(runs or (1 if quick else 3), quick=quick, baseline=baseline) as rig:
            machine = uvloop.run(describe_machine(rig))
            printing.print_machine(machine, rig)
            for name in dict.fromkeys(names or MEASURES):
                printing.print_heading(name, MEASURES[name].__doc__ or "")
                results[name] = uvloop.run(_take(name, rig))
                printing.print_result(results[name])
                if json_file:
                    report = {"machine": machine, "runs": rig.runs, "quick": quick} | results
                    json_file.write_bytes(msgspec.json.format(msgspec.json.encode(report)))
                gc.collect()
    except SetupError as error:
        raise click.ClickException(str(error)) from None
    sys.exit(any(result.spoiled for result in results.values()))


async def _take(name: str, rig: Rig) -> Result:
    result, started = Result(), time.monotonic()
    try:
        async with rig.cleaning_up():
            await MEASURES[name](rig, result)
    except Spoiled as reason:
        result = Result(spoiled=str(reason))
    result.seconds = time.monotonic() - started
    return result


if __name__ == "__main__":
    main(prog_name="python -m bench")
