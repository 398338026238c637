"""Which model each role is routed to, and whether it answers."""

import time
from collections.abc import Iterator
from contextlib import suppress
from urllib.parse import urlsplit

from jkz.agents.backend import ModelError, NoBackendError
from jkz.agents.routing import ROLES, Route, is_configured, route_for
from jkz.errors import SettingsError
from jkz.health.context import Context, SkippedError
from jkz.health.wording import CORRECT_IT
from jkz.probes import Probe
from jkz.strict import Strict, schema_of
from jkz.validation import Form, InvalidError, validate

ALL_ROLES = (*ROLES, "classifier")


class _Ready(Strict):
    ready: bool


_FORM = Form(_Ready, schema_of(_Ready), lambda _: ())


def check_routes(context: Context) -> Iterator[Probe]:
    variables = context.settings.variables
    if not is_configured(variables):
        yield Probe(
            "models",
            "warn",
            "No model is configured, so reviews fail wherever `review.agents` is not false.",
            "Run `jkz setup`, or set JKZ_API_ENDPOINT and JKZ_API_MODEL, as docs/models.md shows.",
        )
        return
    for role in ALL_ROLES:
        try:
            route = route_for(role, variables)
        except (NoBackendError, SettingsError) as error:
            # Only `/jkz classify` needs the classifier.
            yield Probe(f"model {role}", "fail" if role in ROLES else "warn", str(error), CORRECT_IT)
        else:
            yield Probe(
                f"model {role}", "ok", f"{_named(route)}, {'with' if route.key else 'without'} a key."
            )


def check_calls(context: Context) -> Iterator[Probe]:
    roles: dict[Route, list[str]] = {}
    for role in ALL_ROLES:
        with suppress(NoBackendError, SettingsError):
            roles.setdefault(route_for(role, context.settings.variables), []).append(role)
    if not roles:
        raise SkippedError("Needs a model.")
    for route, users in roles.items():
        yield _call(route, f"{_named(route)} ({', '.join(users)})", context.settings.stall_seconds)


def _call(route: Route, name: str, stall_seconds: float) -> Probe:
    # Imported late: the model libraries take seconds to load.
    from jkz.agents.http import open_conversation

    try:
        with open_conversation(
            route, "This is a test of the connection.", _FORM.schema, (), stall_seconds
        ) as talk:
            started = time.monotonic()
            validate(talk.ask("Answer with `ready` set to true."), _FORM)
    except ModelError as error:
        return Probe("model call", "fail", f"{name}: {error}", "Mend that; docs/models.md has the settings.")
    except InvalidError as error:
        remedy = "Try another _OUTPUT mode for the role, or a more capable model; see docs/models.md."
        return Probe("model call", "fail", f"{name} answered, but not in the form asked for: {error}", remedy)
    return Probe("model call", "ok", f"{name} answered in {time.monotonic() - started:.1f} s.")


def _named(route: Route) -> str:
    # The rest of an endpoint may hold a password or a token.
    return f"{route.model} at {urlsplit(route.endpoint).netloc.rpartition('@')[2]}"
