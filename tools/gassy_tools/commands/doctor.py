"""`gassy doctor`"""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from gassy_common.errors import UserError
from gassy_tools.board import doctor, link
from gassy_tools.board.service import Service
from gassy_tools.port_option import PortOption, her_port


def command(
    port: PortOption = None,
    watch: Annotated[
        bool, typer.Option("--watch", help="Show the switches and beams live, until Ctrl-C.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, for a test jig.")] = False,
    report_path: Annotated[
        Path | None,
        typer.Option(
            "--report", metavar="FILE.html", help="Write a page with a plot of her last strokes."
        ),
    ] = None,
    twin_path: Annotated[
        Path | None,
        typer.Option(
            "--twin", metavar="FILE.yaml", help="Write a scenario that behaves as she did."
        ),
    ] = None,
    hand_wired: Annotated[
        bool,
        typer.Option("--hand-wired", help="For those two: her latch is not the circuit board's."),
    ] = False,
) -> None:
    evidence = None
    try:
        if report_path or twin_path:
            if watch:
                raise UserError("--watch cannot go with --report or --twin")
            # Not at the top: the simulator takes longer to load than the rest of this command.
            from gassy_tools.twin import outputs

            outputs.check(report_path, twin_path)
        with link.connect(her_port(port)) as connected:
            if watch:
                doctor.watch(Service(connected), as_json)
                return
            report = doctor.examine(connected)
            if report_path or twin_path:
                evidence = outputs.gather(connected)
    except UserError as error:
        if as_json:
            print(json.dumps({"version": doctor.VERSION, "verdict": "error", "error": str(error)}))
        raise
    print(json.dumps(report) if as_json else "\n".join(doctor.in_words(report)))
    if evidence:
        for line in outputs.write(report, evidence, report_path, twin_path, hand_wired):
            print(line, file=sys.stderr if as_json else sys.stdout)
    if report["verdict"] == "fail":
        raise typer.Exit(1)
