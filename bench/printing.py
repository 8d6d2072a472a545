"""The report, for a terminal or a pipe."""

import sys
from collections.abc import Mapping

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from bench.result import Result
from bench.rig import Rig

_console = Console(markup=False, highlight=False, width=None if sys.stdout.isatty() else 140)
_OUTCOMES = {True: Text("met", "green"), False: Text("MISSED", "bold red"), None: Text()}


def print_machine(machine: Mapping[str, str], rig: Rig) -> None:
    table = Table.grid(padding=(0, 2))
    for row in machine.items():
        table.add_row(*row)
    table.add_row("figures", f"median (least–most) of {rig.runs}; CPU as a share of one core")
    _console.print(table)
    if rig.quick:
        _console.print("A quick run: the sizes are tiny, so its figures mean nothing.", style="red")


def print_heading(name: str, about: str) -> None:
    _console.print(f"\n{name}: {about}", style="bold")


def print_result(result: Result) -> None:
    if result.spoiled:
        _console.print(f"  SPOILED: {result.spoiled}", style="bold red")
        return
    _console.print(_samples(result))
    verdicts = Table(box=None, show_header=False, padding=(0, 0, 0, 2))
    for verdict in result.verdicts:
        verdicts.add_row(
            verdict.name, _number(verdict.value), verdict.target, _OUTCOMES[verdict.met]
        )
    _console.print(verdicts)
    for note in [*result.notes, f"Took {result.seconds:.0f} s."]:
        _console.print(f"  {note}", style="dim")


def _samples(result: Result) -> Table:
    quantities = list(dict.fromkeys(name for taken in result.samples.values() for name in taken))
    table = Table(box=box.SIMPLE_HEAD, collapse_padding=True)
    table.add_column(no_wrap=True)
    for quantity in quantities:
        table.add_column(quantity, justify="right", overflow="fold")
    for subject, taken in result.samples.items():
        cells = [_number(result.median(subject, q)) if q in taken else "" for q in quantities]
        if len(headline := taken.get(quantities[0], [])) > 1:
            cells[0] += f" ({_number(min(headline))}–{_number(max(headline))})"
        table.add_row(subject, *cells)
    return table


def _number(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"
