"""`ruleglass explain`: the next decision and its reasons."""

from collections.abc import Sequence

import click

from ruleglass.cli.options import Setup, json_option, setup_options
from ruleglass.cli.output import console, for_each_file, print_json
from ruleglass.core.report import decision_json
from ruleglass.core.text import visible
from ruleglass.scene.prose import Line, reasons, weight_grid

_STYLES = {"plain": "", "heading": "bold", "decisive": "bold yellow", "faint": "dim"}


def print_tree(lines: Sequence[Line]) -> None:
    from rich.text import Text
    from rich.tree import Tree

    branches = [Tree(Text(lines[0].text, _STYLES[lines[0].style]), guide_style="dim")]
    for line in lines[1:]:
        del branches[line.depth :]
        branches.append(branches[-1].add(Text(line.text, _STYLES[line.style])))
    console().print(branches[0])


@click.command("explain", epilog="Example: ruleglass explain FILE --preset mended --json")
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@setup_options
@json_option
def command(files: tuple[str, ...], setup: Setup, as_json: bool) -> None:
    """Show the next decision and its reasons."""

    def explain(file: str) -> None:
        scenario = setup.open(file).scenario
        decision = scenario.decide()
        if as_json:
            print_json({"file": file, **decision_json(scenario.ruleset, decision)})
            return
        if len(files) > 1:
            print(f"\n{visible(file)}")
        print_tree(reasons(scenario.ruleset, decision))
        if grid := weight_grid(scenario.ruleset, decision):
            print("\nWeights, by column and row (* is chosen):", *grid, sep="\n")

    for_each_file(files, as_json, explain)
