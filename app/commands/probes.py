"""Printing what was probed."""

import json
import sys
from collections.abc import Sequence

from rich.console import Console
from rich.table import Table
from rich.text import Text

from app.terminal import printable
from jkz.masking import mask
from jkz.probes import Probe

_STYLES = {"ok": "green", "warn": "yellow", "fail": "bold red", "skipped": "dim"}


def report_probes(probes: Sequence[Probe], as_json: bool) -> int:
    """Return the exit status."""
    ok = all(probe.status != "fail" for probe in probes)
    if as_json:
        checks = [{name: mask(text) for name, text in vars(probe).items()} for probe in probes]
        print(json.dumps({"ok": ok, "checks": checks}, indent=2))
    else:
        table = Table.grid(padding=(0, 2))
        table.add_column()
        table.add_column()
        table.add_column(overflow="fold")
        for probe in probes:
            text = probe.detail + (f"\nFix: {probe.remedy}" if probe.remedy else "")
            shown = (Text(printable(mask(part))) for part in (probe.name, text))
            table.add_row(Text(probe.status, _STYLES[probe.status]), *shown)
        # Lines that are piped on are not wrapped, so that they can be searched.
        for line in _lines(table, None if sys.stdout.isatty() else 10_000):
            print(line.rstrip())
    return 0 if ok else 1


def _lines(table: Table, width: int | None) -> list[str]:
    console = Console(width=width)
    with console.capture() as capture:
        console.print(table)
    return capture.get().splitlines()
