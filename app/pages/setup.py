"""The setup pages: registering the App from a manifest, choosing a model, and installing the App."""

import json
import secrets
import time
from dataclasses import fields, replace

from flask import Blueprint, abort, current_app, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from app.pages.guards import allow_form_to, browser_url, is_same, site
from app.pages.setup_state import SetupState
from jkz.admin.setup.address import (
    address_fault,
    base_url,
    change_address,
    is_loopback,
    is_unencrypted,
    try_address,
)
from jkz.admin.setup.models import Choice, choose_model, held_key, hold_key
from jkz.admin.setup.registration import (
    MAX_NAME,
    AlreadyRegisteredError,
    AppForm,
    Attempt,
    apps_url,
    form_errors,
    list_attempts,
    manifest_for,
    register,
    registration_url,
    start_attempt,
)
from jkz.core.errors import KeyRefusedError, ModelError, SettingsError, UnknownModelError, UsageError
from jkz.core.routing import OUTPUTS, PROVIDERS
from jkz.core.settings import SIGNIN_CALLBACK_PATH
from jkz.db.deliveries import revive_deliveries
from jkz.db.subjects import mark
from jkz.domain.subject import DELIVERIES, Subject
from jkz.github.errors import GitHubError
from jkz.github.permissions import FEATURES

registration = Blueprint("registration", __name__, url_prefix="/setup")
# The later steps, which need a registered App.
pages = Blueprint("setup", __name__, url_prefix="/setup")
# How long to wait for the server to list the repositories of a new installation.
_LISTING_SECONDS = 8
# How long after the review of its manifest a registration can be finished.
_ATTEMPT_SECONDS = 24 * 3600


@registration.context_processor
@pages.context_processor
def _setup_state() -> dict[str, SetupState]:
    return {"setup": SetupState(site())}


@registration.get("/app")
def app_form() -> ResponseReturnValue:
    if site().live.credentials():
        return render_template("registered.html")
    attempts = list_attempts(site().live.settings().home)
    # Offering the same name again makes GitHub refuse a second App.
    form = attempts[-1].form if attempts else _suggested_form()
    # Someone who pressed Change has not been to GitHub yet, so no App can exist.
    return _app_page(form, {}, attempts[-1] if attempts and "change" not in request.args else None)


@registration.post("/app")
def review() -> ResponseReturnValue:
    """Show the manifest in a second form: the browser must post it to GitHub, and has no script to do so."""
    _refuse_second_app()
    form, github_url = _submitted_form(), site().github_url
    if faults := form_errors(form, github_url):
        return _app_page(form, faults), 400
    if fault := _test_fault(form.public_url):
        return _app_page(form, {"public_url": fault}, may_insist=True), 400
    state = start_attempt(site().live.settings().home, form).state
    # Return to the address where this browser is signed in, which may not be the public one.
    back = browser_url()
    manifest = manifest_for(form, back + url_for(".finish"), back + url_for("pages.admin.setup.installed"))
    allow_form_to(github_url)
    return render_template(
        "review.html",
        form=form,
        manifest=manifest,
        manifest_text=json.dumps(manifest),
        target=registration_url(form, github_url, state),
        unencrypted=is_unencrypted(form.base_url),
    )


@registration.get("/callback")
def finish() -> ResponseReturnValue:
    _refuse_second_app()
    state, attempts = request.args.get("state", ""), list_attempts(site().live.settings().home)
    attempt = next((each for each in attempts if is_same(state, each.state)), None)
    delete_it = "If GitHub made the App, delete it there. Then start again."
    if attempt is None or time.time() > attempt.at + _ATTEMPT_SECONDS:
        abort(
            400, f"This registration was not started here in the last day, so jkz stored nothing. {delete_it}"
        )
    try:
        notes = register(site().live.environ, request.args.get("code", ""), attempt.form.base_url)
    except UsageError as error:
        abort(400, f"{error} {delete_it}")
    except GitHubError as error:
        abort(502, f"{error}. The App exists, so do not register another. Reload this page to try again.")
    except SettingsError as error:
        abort(500, f"{error} Once that is put right, reload this page.")
    flash("The App is registered, and its credentials are stored.", "good")
    for note in notes:
        flash(note, "warn")
    return redirect(url_for("pages.admin.setup.resume"), 303)


@registration.errorhandler(AlreadyRegisteredError)
def _conflict(error: AlreadyRegisteredError) -> ResponseReturnValue:
    extra = " If GitHub has just made a second App, delete it there." if "code" in request.args else ""
    return render_template("problem.html", title="Already registered", reason=f"{error}{extra}"), 409


def _refuse_second_app() -> None:
    if site().live.credentials():
        raise AlreadyRegisteredError(site().live.settings())


def _test_fault(typed: str) -> str | None:
    """Test the address, unless the admin insists on it: some networks do not let jkz reach itself."""
    if request.form.get("untested") == typed:
        return None
    return try_address(base_url(typed), current_app.config["INSTANCE"])


def _submitted_form() -> AppForm:
    is_organization = request.form.get("owner") == "organization"
    return AppForm(
        public_url=request.form.get("public_url", "").strip(),
        name=request.form.get("name", "").strip(),
        organization=request.form.get("organization", "").strip() if is_organization else None,
        features=tuple(each.name for each in FEATURES if each.name in request.form.getlist("features")),
    )


def _suggested_form() -> AppForm:
    here = browser_url()
    reachable = not is_loopback(here) or is_loopback(site().github_url)
    return AppForm(
        public_url=site().live.settings().public_url or (here if reachable else ""),
        # App names must be unique across GitHub.
        name=f"jkz-{secrets.token_hex(3)}",
        # Most repositories that need a gate are an organization's, and a managed user can own no private App.
        organization="",
        features=tuple(feature.name for feature in FEATURES if feature.chosen != "on request"),
    )


def _app_page(
    form: AppForm, faults: dict[str, str], unfinished: Attempt | None = None, may_insist: bool = False
) -> str:
    return render_template(
        "app.html",
        form=form,
        faults=faults,
        may_insist=may_insist,
        unfinished=unfinished,
        apps_url=apps_url(form, site().github_url),
        features=FEATURES,
        max_name=MAX_NAME,
        port=site().live.settings().port,
    )


@pages.before_request
def _register_first() -> ResponseReturnValue | None:
    return None if site().live.credentials() else redirect(url_for("pages.admin.registration.app_form"), 303)


@pages.get("")
def resume() -> ResponseReturnValue:
    setup = SetupState(site())
    # If the App is installed but has no model, the user chose to skip that step.
    step = ".done" if setup.active else ".install" if setup.models or setup.suspended else ".model"
    return redirect(url_for(step), 303)


@pages.get("/address")
def address() -> str:
    return render_template("address.html", typed=site().live.settings().public_url or "")


@pages.post("/address")
def save_address() -> ResponseReturnValue:
    typed, github = request.form.get("public_url", "").strip(), site().github
    assert github, "these pages need a registered App"
    if fault := address_fault(typed, site().github_url):
        return render_template("address.html", typed=typed, fault=fault), 400
    if fault := _test_fault(typed):
        return render_template("address.html", typed=typed, fault=fault, may_insist=True), 400
    try:
        change_address(site().live.environ, github, url := base_url(typed))
    except UsageError as error:
        return render_template("address.html", typed=typed, fault=str(error)), 400
    except GitHubError as error:
        fault = f"GitHub did not confirm the change, so nothing was saved. {error}."
        return render_template("address.html", typed=typed, fault=fault), 502
    with site().engine.begin() as connection:
        revive_deliveries(connection)
        mark(connection, DELIVERIES)
    site().queues.wake("control", [DELIVERIES])
    flash(f"GitHub now sends its webhooks to {url}, and jkz asks again for those that were lost.", "good")
    flash(
        "For signing in with GitHub, set the Callback URL in the App's settings to "
        f"{url}{SIGNIN_CALLBACK_PATH}. GitHub does not let jkz do that.",
        "warn",
    )
    return redirect(url_for("pages.admin.dashboard.status"), 303)


@pages.get("/model")
def model() -> str:
    return _model_page(_stored_choice(), {})


@pages.post("/model")
def save_model() -> ResponseReturnValue:
    choice = Choice(**{field.name: request.form.get(field.name, "").strip() for field in fields(Choice)})
    if _has_leftover_endpoint(choice):
        # The key may belong to the new provider or to this endpoint. A wrong guess would leak it.
        fault = (
            f"The endpoint {choice.endpoint} was left over from another provider, so the key was not sent. "
            "The field is now empty. Type the endpoint again only if the key belongs to it."
        )
        return _model_page(replace(choice, endpoint="", key=""), {"endpoint": fault}), 400
    if not choice.key and (held := request.form.get("held_key")):
        choice = replace(choice, key=held_key(held, choice, current_app.config["SECRET_KEY"]))
        if not choice.key:
            fault = (
                "Type the key again. It is held for an hour, and only for the server that it was typed for."
            )
            return _model_page(choice, {"key": fault}), 400
    try:
        notes = choose_model(site().live.environ, choice)
    except KeyRefusedError as error:
        return _model_page(replace(choice, key=""), {"key": str(error)}), 400
    except UnknownModelError as error:
        return _model_page(choice, {"model": str(error)}), 400
    except (UsageError, SettingsError, ModelError) as error:
        return _model_page(choice, {"form": str(error)}), 400
    is_kept = not choice.key and "JKZ_API_KEY" in site().live.settings().variables
    kept = " with the key that was stored before" if is_kept else ""
    flash(f"The model {choice.model} answered the test call, and is saved{kept}.", "good")
    for note in notes:
        flash(note, "warn")
    return redirect(url_for(".resume"), 303)


@pages.get("/install")
def install() -> str:
    return render_template("install.html")


@pages.get("/installed")
def installed() -> ResponseReturnValue:
    """Reconcile the installations when GitHub redirects here. Its webhook may be late or lost in a tunnel."""
    with site().engine.begin() as connection:
        mark(connection, Subject())
        mark(connection, DELIVERIES)
    site().queues.wake("control", [Subject(), DELIVERIES])
    if (app := SetupState(site()).app) and not app.is_working:
        if not (app.fault or app.suspended):
            flash("GitHub says that the App is not installed yet.", "warn")
        return redirect(url_for(".install"), 303)
    deadline = time.monotonic() + _LISTING_SECONDS
    while not SetupState(site()).active and time.monotonic() < deadline:
        time.sleep(0.2)
    return redirect(url_for(".done"), 303)


@pages.get("/done")
def done() -> str:
    return render_template("done.html")


def _stored_choice() -> Choice:
    stored = site().live.settings().variables
    endpoint = stored.get("JKZ_API_ENDPOINT", "")
    provider = stored.get("JKZ_API_PROVIDER", PROVIDERS[0]).lower()
    return Choice(
        provider="google" if provider == "gemini" else provider,
        # Do not show an endpoint that contains a password.
        endpoint="" if "@" in endpoint else endpoint,
        model=stored.get("JKZ_API_MODEL", ""),
        output=stored.get("JKZ_API_OUTPUT", OUTPUTS[0]).lower(),
    )


def _has_leftover_endpoint(choice: Choice) -> bool:
    """Whether another provider was chosen, but the endpoint is still the one that the page had filled in."""
    stored = _stored_choice()
    provider = request.form.get("shown_provider", stored.provider)
    endpoint = request.form.get("shown_endpoint", stored.endpoint)
    return bool(endpoint) and choice.endpoint == endpoint and choice.provider != provider


def _model_page(choice: Choice, faults: dict[str, str]) -> str:
    return render_template(
        "model.html",
        choice=choice,
        faults=faults,
        outputs=OUTPUTS,
        has_key="JKZ_API_KEY" in site().live.settings().variables,
        held_key=choice.key and hold_key(choice, current_app.config["SECRET_KEY"]),
    )
