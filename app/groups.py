"""The commands that have subcommands."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

Json = Annotated[bool, Option("--json", help="Print JSON.")]
_Repo = Annotated[str, Argument(metavar="OWNER/REPO")]
_Pull = Annotated[int | None, Option("--pr", metavar="N", min=1, max=2**31 - 1, help="One pull request.")]

project = typer.Typer(name="project", no_args_is_help=True, help="Put a repository behind the gate.")
gate = typer.Typer(name="gate", no_args_is_help=True, help="Check, confirm and audit the merge gate.")
circuit = typer.Typer(name="circuit", help="Show and reset the model services' circuit breakers.")
failed = typer.Typer(name="failed", help="List the work that has failed, and replay it.")
service = typer.Typer(name="service", no_args_is_help=True, help="Have systemd or launchd run `jkz serve`.")
config = typer.Typer(name="config", no_args_is_help=True, help="Work with a repository's .github/jkz.yml.")


@project.command("add")
def add_project(repo: _Repo, as_json: Json = False) -> None:
    """Create the labels, offer a starter configuration, and require the check."""
    from app.commands import project

    raise typer.Exit(project.add(repo, as_json))


@project.command("update")
def update_project(repo: _Repo, as_json: Json = False) -> None:
    """Bring the labels and the ruleset up to date."""
    from app.commands import project

    raise typer.Exit(project.update(repo, as_json))


@project.command("remove")
def remove_project(repo: _Repo, as_json: Json = False) -> None:
    """Stop working on a repository. Its history is kept."""
    from app.commands import project

    raise typer.Exit(project.remove(repo, as_json))


@gate.command("check")
def check_gate(repo: _Repo, number: _Pull = None, as_json: Json = False) -> None:
    """Verify each of the gate's four layers."""
    from app.commands.layers import check_layers

    raise typer.Exit(check_layers(repo, number, as_json))


@gate.command()
def passphrase(
    clear: Annotated[bool, Option("--clear", help="Go back to approvals on GitHub alone.")] = False,
) -> None:
    """Set the passphrase that every approval and override then needs."""
    from app.commands import gate

    gate.change_passphrase(clear)


@gate.command()
def approve(
    repo: _Repo,
    number: Annotated[int | None, Argument(metavar="[PR]", min=1, max=2**31 - 1)] = None,
    pull: _Pull = None,
    sha: Annotated[
        str | None, Option(metavar="SHA", help="Refuse if the request is for another commit.")
    ] = None,
) -> None:
    """Confirm, with the passphrase, an approval or override that was given on GitHub."""
    from app.commands import gate

    raise typer.Exit(gate.approve(repo, number or pull, sha))


@gate.command()
def log(
    repo: Annotated[str | None, Argument(metavar="[OWNER/REPO]")] = None,
    number: _Pull = None,
    limit: Annotated[int, Option(metavar="N", min=1, max=10**9, help="Show the latest N.")] = 100,
    as_json: Json = False,
) -> None:
    """Show the audit log: approvals, dismissals, overrides and bypasses."""
    from app.commands import gate

    gate.show_log(repo, number, limit, as_json)


@circuit.callback(invoke_without_command=True)
def _circuit(context: typer.Context, as_json: Json = False) -> None:
    if context.invoked_subcommand is None:
        show_circuits(as_json)


@circuit.command("status")
def show_circuits(as_json: Json = False) -> None:
    """Show each service's breaker. This is the default."""
    from app.commands import circuit

    circuit.show(as_json)


@circuit.command()
def reset(service: Annotated[str | None, Argument(metavar="[SERVICE]", help="Default: all.")] = None) -> None:
    """Close the breakers, so that calls are made again at once."""
    from app.commands import circuit

    circuit.reset(service)


@failed.callback(invoke_without_command=True)
def show_failed(context: typer.Context, as_json: Json = False) -> None:
    if context.invoked_subcommand is None:
        from app.commands import failed

        failed.show(as_json)


@failed.command()
def replay(
    repo: Annotated[str | None, Argument(metavar="[OWNER/REPO]", help="Default: all.")] = None,
    number: Annotated[int | None, Argument(metavar="[NUMBER]", min=1, max=2**31 - 1)] = None,
) -> None:
    """Try again what has failed: everywhere, in a repository, or on one pull request or issue."""
    from app.commands import failed

    raise typer.Exit(failed.replay_failed(repo, number))


@service.command()
def install() -> None:
    """Start jkz now, and whenever the machine starts."""
    from app.commands import service

    service.install()


@service.command()
def uninstall() -> None:
    """Stop jkz and remove the service. The data is kept."""
    from app.commands import service

    service.uninstall()


@config.command()
def check(
    file: Annotated[Path | None, Argument(metavar="[FILE]", help="Default: this checkout's.")] = None,
    as_json: Json = False,
) -> None:
    """Validate the configuration, and show it with the defaults filled in."""
    from app.commands.config import check_config

    raise typer.Exit(check_config(file, as_json))
