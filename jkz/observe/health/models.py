"""Health checks of the models and vendor CLIs that roles are routed to, and of their spending."""

import re
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

from jkz.core import sandbox
from jkz.core.errors import ModelError, NoBackendError, Probe, SettingsError
from jkz.core.process import ProcessError
from jkz.core.roles import REQUIRED_ROLES, ROLES
from jkz.core.routing import Route, is_configured, routes_for
from jkz.core.settings import Settings, make_home
from jkz.core.validation import InvalidError, validate
from jkz.db.calls import CallFilter, list_breakers, load_spend, start_of_day
from jkz.domain.cost import day_ceiling
from jkz.domain.render.cost import price
from jkz.llm import ready
from jkz.llm.backend import Meter, Task
from jkz.llm.cli import SANDBOX
from jkz.llm.cli.adapter import CliCall
from jkz.llm.cli.adapters import ADAPTERS
from jkz.llm.cli.launch import Launcher, keeps_sessions, sandbox_mode
from jkz.llm.cli.programs import InstallError, Package, find_program, install, install_root
from jkz.llm.providers.loading import require_extra
from jkz.observe.checks import SkippedError
from jkz.observe.health.context import CORRECT_IT, HealthContext, some_of

# These roles' models are always shown. Any other role appears only with a wrong setting of its own.
_SHOWN_ROLES = (*REQUIRED_ROLES, "classifier")
_ALL_ROLES = tuple(dict.fromkeys((*_SHOWN_ROLES, *ROLES)))
_SIGNED_OFF_BY = {role.name: role.checked_by for role in ROLES.values() if role.checked_by}
_GET_BUBBLEWRAP = "Install bubblewrap and allow unprivileged user namespaces; see docs/clis.md."
_OWN_ONLY = "Only each CLI's own protections are in force"


def check_routes(context: HealthContext) -> Iterator[Probe]:
    variables = context.settings.variables
    if not is_configured(variables):
        yield Probe(
            "models",
            "warn",
            "No model is configured, so reviews fail wherever `review.agents` is not false.",
            "Run `jkz setup`, or set JKZ_API_ENDPOINT and JKZ_API_MODEL, as docs/models.md shows.",
        )
        return
    reported = set()
    for role in _ALL_ROLES:
        probe = _route_probe(role, variables)
        has_own = any(name.startswith(f"JKZ_{role.upper()}_") for name in variables)
        if role in _SHOWN_ROLES or (has_own and probe.status != "ok" and probe.detail not in reported):
            reported.add(probe.detail)
            yield probe
    yield from _check_role_settings(variables)


def _route_probe(role: str, variables: Mapping[str, str]) -> Probe:
    name = f"model {role}"
    try:
        routes = routes_for(role, variables)
        for route in routes:
            require_extra(route.provider)
    except (NoBackendError, SettingsError) as error:
        return Probe(name, "fail" if role in REQUIRED_ROLES else "warn", str(error), CORRECT_IT)
    return Probe(name, "ok", "; then ".join(f"{_named(each)}, {_credentials(each)}" for each in routes) + ".")


def _check_role_settings(variables: Mapping[str, str]) -> Iterator[Probe]:
    routes = _routes(variables)
    if not any(each[1:] for each in routes.values()) and any(
        name.startswith("JKZ_FALLBACK_") for name in variables
    ):
        remedy = (
            "Set JKZ_FALLBACK_PROVIDER, JKZ_FALLBACK_ENDPOINT or JKZ_FALLBACK_BACKEND. "
            "For another model name, set JKZ_API_MODEL_FALLBACK."
        )
        yield Probe("fallback", "warn", "The JKZ_FALLBACK_ settings give no role another provider.", remedy)
    # Compare models by name, whatever the gateway, and include the fallbacks.
    models = {
        role: {name for route in each for name in (route.name, route.model_fallback) if name}
        for role, each in routes.items()
    }
    both = {
        f"{model} ({writer} and {signer})": writer
        for writer, signers in _SIGNED_OFF_BY.items()
        for signer in signers
        for model in models.get(writer, set()) & models.get(signer, set())
    }
    if both:
        detail = f"One model can both write and sign off on its own work: {', '.join(sorted(both))}."
        names = sorted({f"JKZ_{writer.upper()}_MODEL" for writer in both.values()})
        yield Probe("seats", "warn", detail, f"Give the writing roles another model: {', '.join(names)}.")
    elif models.keys() & _SIGNED_OFF_BY.keys():
        yield Probe("seats", "ok", "No model both writes and signs off.")


def check_calls(context: HealthContext) -> Iterator[Probe]:
    roles = _roles_by_route(context.settings)
    if not roles:
        raise SkippedError("Needs a model.")
    for route, users in roles.items():
        # A vendor CLI has checks of its own.
        if not route.is_cli:
            yield _call(route, f"{_named(route)} ({some_of(users)})", context.settings.stall_seconds)


def _routes(variables: Mapping[str, str]) -> dict[str, list[Route]]:
    """Return each role's routes. A misconfigured role is left out, since `check_routes` reports it."""
    routes = {}
    for role in _ALL_ROLES:
        with suppress(NoBackendError, SettingsError):
            routes[role] = routes_for(role, variables)
    return routes


def _roles_by_route(settings: Settings) -> dict[Route, list[str]]:
    found: dict[Route, list[str]] = {}
    for role, routes in _routes(settings.variables).items():
        for route in routes:
            found.setdefault(route, []).append(role)
    return found


def _call(route: Route, name: str, stall_seconds: float) -> Probe:
    try:
        answer, seconds = ready.ask_ready(route, stall_seconds)
        validate(answer, ready.VALIDATOR)
    except ModelError as error:
        return Probe("model call", "fail", f"{name}: {error}", "Fix that; docs/models.md has the settings.")
    except InvalidError as error:
        remedy = (
            f"Try another mode in {route.setting('OUTPUT')}, or a more capable model; see docs/models.md."
        )
        return Probe("model call", "fail", f"{name} answered, but not in the form asked for: {error}", remedy)
    return Probe("model call", "ok", f"{name} answered in {seconds:.1f} s.")


def _named(route: Route) -> str:
    if route.is_cli:
        return f"{route.model or 'the default model'} through the {route.provider} CLI"
    # The rest of an endpoint may hold a password or a token.
    return f"{route.model} at {urlsplit(route.endpoint).netloc.rpartition('@')[2]}"


def _credentials(route: Route) -> str:
    if route.has_ambient_credentials:
        return "with this machine's cloud credentials"
    return "with a key" if route.key else "without a key"


def check_spending(context: HealthContext) -> Iterator[Probe]:
    with context.engine.connect() as connection:
        tripped = [breaker for breaker in list_breakers(connection) if breaker.open_until]
        today = load_spend(connection, CallFilter(since=start_of_day()))
    for breaker in tripped:
        remedy = "Fix the service, then wait for the next trial call or run `jkz circuit reset`."
        yield Probe("breakers", "warn", f"{breaker.service} is paused: {breaker.error}", remedy)
    if not tripped:
        yield Probe("breakers", "ok", "No model service is paused.")
    if reached := day_ceiling(context.settings).reached(today):
        remedy = f"Wait until 00:00 UTC, or raise JKZ_BUDGET_DAY_{reached[0].upper()} and restart."
        yield Probe("budget", "fail", f"Today's ceiling is reached: {reached[1]}.", remedy)
    else:
        yield Probe("budget", "ok", f"Today's cost is {price(today)}, for {today.tokens:,} tokens.")


def check_sandbox(context: HealthContext) -> Iterator[Probe]:
    if not (routes := _cli_routes(context.settings)):
        return
    mode = sandbox_mode(context.settings)
    if mode == "off":
        yield Probe("sandbox", "warn", f"{_OWN_ONLY}: {SANDBOX} is `off`.", f"Unset {SANDBOX}.")
    elif (obstacle := sandbox.obstacle()) is None:
        yield Probe("sandbox", "ok", "The CLIs run inside bubblewrap, with their own protections as well.")
    elif mode == "require":
        yield Probe("sandbox", "fail", f"{SANDBOX} is `require`, but {obstacle}.", _GET_BUBBLEWRAP)
    else:
        detail = f"{_OWN_ONLY}: {obstacle}."
        if any(route.provider == "codex" for route in routes):
            detail += " On Linux, Codex can read no file unless user namespaces are allowed."
        yield Probe("sandbox", "warn", detail, _GET_BUBBLEWRAP)


def check_versions(context: HealthContext) -> Iterator[Probe]:
    for package in _packages(context.settings):
        probe = _version(package, context.settings)
        if context.fix and probe.status != "ok" and package.setting not in context.settings.variables:
            probe = _install(package, context)
        yield probe


def probe_versions(settings: Settings) -> list[Probe]:
    return [_version(package, settings) for package in _packages(settings)]


def check_logins(context: HealthContext) -> Iterator[Probe]:
    for route, roles in _usable_routes(context.settings).items():
        yield from _call_cli(
            route, f"{route.model or 'Its default model'} ({some_of(roles)})", context.settings
        )


def _cli_routes(settings: Settings) -> dict[Route, list[str]]:
    return {route: roles for route, roles in _roles_by_route(settings).items() if route.is_cli}


def _usable_routes(settings: Settings) -> dict[Route, list[str]]:
    if routes := _cli_routes(settings):
        # Called only to raise an error if the setting is misspelt.
        keeps_sessions(settings)
        with suppress(SettingsError):
            if sandbox_mode(settings) != "require" or sandbox.obstacle() is None:
                return routes
        raise SkippedError(f"Needs the protection that {SANDBOX} asks for.")
    return routes


def _packages(settings: Settings) -> list[Package]:
    clis = dict.fromkeys(route.provider for route in _usable_routes(settings))
    return [ADAPTERS[cli]().package for cli in clis]


def _version(package: Package, settings: Settings) -> Probe:
    name = f"cli {package.command}"
    remedy = f"Run `jkz health --fix`, which installs {package.version} under JKZ_HOME."
    if package.setting in settings.variables:
        remedy = f"Unset {package.setting}. {remedy}"
    try:
        program = find_program(package, settings)
        with tempfile.TemporaryDirectory(prefix="jkz-cli-") as folder:
            root = Path(folder).resolve()
            finished = Launcher(settings, program, root)(CliCall(["--version"], root / "work"))
    except (NoBackendError, ProcessError) as error:
        return Probe(name, "fail", str(error), remedy)
    found = re.search(r"\d+\.\d+\.\d+\S*", finished.stdout.decode(errors="replace"))
    if finished.status or not found:
        said = " ".join(finished.stderr.decode(errors="replace").split())[:200]
        return Probe(name, "fail", f"{program} gives no version. {said}", f"It needs Node 20. {remedy}")
    if found[0] != package.version:
        detail = f"{package.title} {found[0]} at {program}. Its isolation was tested on {package.version}."
        return Probe(name, "warn", detail, remedy)
    return Probe(name, "ok", f"{package.title} {found[0]}, the tested version, at {program}.")


def _install(package: Package, context: HealthContext) -> Probe:
    make_home(context.settings)
    try:
        install(package, install_root(context.settings), context.environ)
    except InstallError as error:
        remedy = "Install Node 20 or later with npm, and check that npm reaches its registry."
        return Probe(f"cli {package.command}", "fail", f"{package.title} was not installed: {error}", remedy)
    probe = _version(package, context.settings)
    return Probe(probe.name, "ok", f"Fixed: installed {probe.detail}") if probe.status == "ok" else probe


def _call_cli(route: Route, name: str, settings: Settings) -> Iterator[Probe]:
    # Imported late: it brings in the model libraries, which take seconds to load.
    from jkz.llm.cli.conversation import open_cli

    login, tools = f"cli {route.provider} login", f"cli {route.provider} tools"
    task = Task(ready.INSTRUCTIONS, ready.VALIDATOR.schema)
    try:
        find_program(ADAPTERS[route.provider]().package, settings)
    except NoBackendError:
        yield Probe(login, "skipped", "Needs the program.")
        return
    try:
        with open_cli(route, task, settings, Meter()) as conversation:
            validate(conversation.ask(ready.QUESTION), ready.VALIDATOR)
            servers = conversation.mcp_servers()
    except ModelError as error:
        yield Probe(login, "fail", f"{name}: {error}", "Fix that; docs/clis.md has the settings.")
        return
    except InvalidError as error:
        detail = f"{name} answered, but not in the form asked for: {error}"
        yield Probe(login, "fail", detail, "Use a more capable model.")
        return
    yield Probe(login, "ok", f"{name} answered as {conversation.model or 'itself'}.")
    if servers is None:
        yield Probe(tools, "warn", "It did not say which MCP servers it has.", "Use the tested version.")
    elif servers:
        remedy = "Remove them from this machine's system-wide configuration of the CLI, or use bubblewrap."
        yield Probe(tools, "fail", f"It has MCP servers or tools: {some_of(servers)}.", remedy)
    else:
        yield Probe(tools, "ok", "It reports no MCP server, so its model is offered no MCP tool.")
