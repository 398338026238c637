"""Judges the gate's four layers from the evidence."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from jkz.admin.gate.evidence import Evidence, Server
from jkz.admin.project.repository import InstalledRepository
from jkz.admin.project.ruleset import WITHOUT_RULESETS, blocking_rules, rule_name
from jkz.admin.project.starter import describe_shared
from jkz.admin.setup.address import is_unencrypted
from jkz.core.errors import Probe
from jkz.core.text import listing
from jkz.domain.config import CONFIG_PATH, ConfigError
from jkz.domain.gate.check_run import GATE_CHECK, UNGATED_CHECK
from jkz.domain.pipeline import OWN_BRANCHES
from jkz.github.branches import Protection, lacks_rulesets
from jkz.github.permissions import FEATURES, Feature, missing_permissions

_FEATURES = {feature.name: feature for feature in FEATURES}
_REINSTALL = "This is a fault in jkz, or its files were changed. Install a released version again."


def closed_by_default(evidence: Evidence) -> Iterator[Probe]:
    repo = evidence.repo
    yield check_installation(repo)
    if evidence.removed:
        detail = f"{repo.name} was removed, so jkz reports nothing there."
        yield Probe("repository", "fail", detail, f"Run `jkz project add {repo.name}`.")
    else:
        yield Probe("repository", "ok", f"jkz works on {repo.name}.")
    yield from _configuration(evidence)
    yield _mode(evidence)
    if evidence.gate.mode == "required":
        yield from _required(evidence)
        yield _queue(evidence)
        yield from _exemptions(evidence)
    yield _workers(evidence.server)


def check_installation(repo: InstalledRepository) -> Probe:
    if missing := _missing(repo, _FEATURES["reviews"]):
        return Probe("installation", "fail", f"The App lacks {missing}.", repo.how_to_grant("that"))
    return Probe("installation", "ok", f"App {repo.app_id} has the permissions and events that it needs.")


def _missing(repo: InstalledRepository, feature: Feature) -> str:
    permissions = [
        f"{name}: {level}" for name, level in missing_permissions(feature, repo.permissions).items()
    ]
    return ", ".join(
        [*permissions, *(f"the {each} event" for each in feature.events if each not in repo.events)]
    )


def _configuration(evidence: Evidence) -> Iterator[Probe]:
    sources, files = evidence.sources, " and ".join(evidence.config_files)
    is_shared = sources.shared.state != "none"
    if isinstance(sources.own, ConfigError):
        remedy = "Open a pull request that only corrects the file. Until then every other gate is closed."
        yield Probe("configuration", "fail", str(sources.own), remedy)
    else:
        detail = f"{files} is valid." if files else f"There is no {CONFIG_PATH} here."
        if not (files or is_shared):
            detail += f" The App sees none in {sources.shared_name} either, so the defaults hold."
        yield Probe(
            "configuration", "warn" if evidence.misnamed else "ok", detail, " ".join(evidence.misnamed)
        )
    if is_shared:
        yield replace(describe_shared(sources), name="shared configuration")
    if evidence.shared_lacks_app:
        detail = (
            f"The App is not installed on {sources.shared_name}, so a change there waits for the next sweep."
        )
        yield Probe(
            "shared changes", "warn", detail, f"Add that repository at {evidence.repo.installation_url}"
        )


def _mode(evidence: Evidence) -> Probe:
    if evidence.gate.mode == "required":
        return Probe("mode", "ok", f"jkz reports as {GATE_CHECK}.")
    detail = f"`gate.mode` is advisory, so jkz reports as {UNGATED_CHECK} and gates nothing."
    remedy = f"Set `gate.mode: required`, and run `jkz project update {evidence.repo.name}`."
    if left := blocking_rules(evidence.repo, evidence.protections, evidence.rulesets):
        detail += f" Merging is blocked, since {GATE_CHECK} is still required by {left[0]}."
        remedy += f" Or stay advisory: {left[1]}"
    return Probe("mode", "fail", detail, remedy)


def _required(evidence: Evidence) -> Iterator[Probe]:
    """Yield one probe for each group of branches with the same protection."""
    alike: dict[Protection, list[str]] = {}
    for branch, protection in evidence.protections.items():
        alike.setdefault(protection, []).append(branch)
    for protection, branches in alike.items():
        yield _requirement(evidence, protection, listing(branches))


def _requirement(evidence: Evidence, protection: Protection, branches: str) -> Probe:
    repo, name = evidence.repo, "required check"
    ours = next((each for each in protection.requirements if each.app_id == repo.app_id), None)
    # A rule for another App blocks forever. A rule for any source is harmless if one names this App too.
    others = [each for each in protection.requirements if each.app_id not in (None, repo.app_id)]
    if wrong := others or ([] if ours else list(protection.requirements)):
        rule, app_id = wrong[0].ruleset_id, wrong[0].app_id
        source = (
            f"App {app_id}, so jkz cannot open it"
            if app_id
            else "any source, so any writer can pass it with a status of that name"
        )
        detail = f"On {branches}, {rule_name(evidence.rulesets, rule)} takes {GATE_CHECK} from {source}."
        remedy = f"Make this App (id {repo.app_id}) the check's source at {repo.rule_url(rule)}"
        return Probe(name, "fail", detail, remedy)
    if ours:
        rule_is = rule_name(evidence.rulesets, ours.ruleset_id)
        return Probe(name, "ok", f"On {branches}, {rule_is} requires {GATE_CHECK} from this App.")
    if lacks_rulesets(protection.refusal):
        detail = f"Nothing blocks a merge into {branches}: this repository's plan has no rulesets."
        upgrade = "jkz watches for bypasses. To have GitHub block, make the repository public or upgrade."
        return Probe(name, "fail", detail, upgrade if evidence.gate.enforce else WITHOUT_RULESETS)
    if protection.refusal:
        detail = f"The rules of {branches} could not be read. {protection.refusal}"
        return Probe(name, "fail", detail, f"Check the App's access at {repo.installation_url}")
    detail = f"No active rule requires {GATE_CHECK} on {branches}, so GitHub lets a merge past the gate."
    return Probe(name, "fail", detail, f"Run `jkz project add {repo.name}`, and do what it prints.")


def _queue(evidence: Evidence) -> Probe:
    queued = listing(branch for branch, protection in evidence.protections.items() if protection.merge_queue)
    if not queued:
        return Probe("merge queue", "skipped", "No ruleset puts a merge queue on a gated branch.")
    if missing := _missing(evidence.repo, _FEATURES["queue"]):
        detail = f"The merge queue of {queued} would wait for the check in vain: the App lacks {missing}."
        return Probe("merge queue", "fail", detail, evidence.repo.how_to_grant("that"))
    return Probe("merge queue", "ok", f"jkz hears of the merge queue of {queued}.")


def _exemptions(evidence: Evidence) -> Iterator[Probe]:
    repo, name = evidence.repo, "who may bypass"
    ours = [
        requirement
        for protection in evidence.protections.values()
        for requirement in protection.requirements
        if requirement.app_id == repo.app_id
    ]
    for rule in dict.fromkeys(requirement.ruleset_id for requirement in ours):
        called, url = rule_name(evidence.rulesets, rule), repo.rule_url(rule)
        if rule is None:
            actors = ["admins"] if any(requirement.exempts_admins for requirement in ours) else []
        elif (listed := evidence.rulesets.get(rule, {}).get("bypass_actors")) is not None:
            actors = [_actor(actor) for actor in listed]
        else:
            yield Probe(name, "skipped", f"GitHub does not show the App who may bypass {called}. See {url}")
            continue
        if actors:
            remedy = f"An agent with their token can too. Unless that is meant, take it away at {url}"
            yield Probe(name, "warn", f"These may bypass {called}: {', '.join(actors)}.", remedy)
        else:
            yield Probe(name, "ok", f"Nobody may bypass {called}.")


def _actor(actor: Any) -> str:
    who = " ".join(str(part) for part in (actor["actor_type"], actor.get("actor_id")) if part)
    return f"{who} ({actor.get('bypass_mode', 'always')})"


def _workers(server: Server) -> Probe:
    remedy = "Start `jkz serve`. If it is running, run this with the same settings, and see `jkz health`."
    if server.unserved is None:
        return Probe("workers", "fail", "Redis does not answer, so jkz seems not to be running.", remedy)
    if server.unserved:
        return Probe("workers", "fail", f"No worker is alive for {' or '.join(server.unserved)}.", remedy)
    return Probe("workers", "ok", "Each queue has a living worker.")


def judge_layers(evidence: Evidence) -> list[Probe]:
    layers = (closed_by_default, _approval, _detection, _no_merging)
    return [
        probe
        for number, layer in enumerate(layers, 1)
        for probe in with_heading(str(number), layer(evidence))
    ]


def with_heading(heading: str, probes: Iterable[Probe]) -> list[Probe]:
    return [replace(probe, name=f"{heading} {probe.name}") for probe in probes]


def _approval(evidence: Evidence) -> Iterator[Probe]:
    if evidence.passphrase:
        yield Probe("passphrase", "ok", "Every approval and override needs the passphrase.")
        yield _link(evidence.server.public_url)
    else:
        detail = "None is set, so an agent that holds a writer's token can approve."
        yield Probe("passphrase", "warn", detail, "Run `jkz gate passphrase`.")
    unless = " Under the passphrase, that takes JKZ_PASSPHRASE_ALLOWS." if evidence.passphrase else ""
    if evidence.gate.waive.is_on:
        yield Probe("waiver", "ok", f"`gate.waive` lets some pull requests pass without an approval.{unless}")
    if evidence.gate.keep_approval:
        yield Probe(
            "kept approvals", "ok", f"`gate.keep_approval` lets an approval outlive a rebase.{unless}"
        )
    if not evidence.gate.self_approval:
        yield Probe("self-approval", "ok", "A pull request's author cannot approve it.")
    elif evidence.passphrase:
        yield Probe("self-approval", "ok", "An author can approve, but only with the passphrase.")
    else:
        detail = "The token that opens a pull request can also approve it."
        yield Probe("self-approval", "warn", detail, "Set a passphrase, or `gate.self_approval: false`.")


def _link(public_url: str | None) -> Probe:
    remedy = "Set JKZ_PUBLIC_URL to the https address that approvers reach, and restart jkz."
    if public_url is None:
        detail = "JKZ_PUBLIC_URL is not set, so approvals can be confirmed only on this machine."
        return Probe("link", "warn", detail, remedy)
    if is_unencrypted(public_url):
        return Probe("link", "warn", f"The passphrase would travel unencrypted to {public_url}", remedy)
    return Probe("link", "ok", f"The check links to a page at {public_url}")


def _detection(evidence: Evidence) -> Iterator[Probe]:
    repo, gate = evidence.repo, evidence.gate
    unwatched = [
        branch
        for branch, protection in evidence.protections.items()
        if not (gate.enforce or protection.requirements)
    ]
    if gate.mode == "advisory":
        yield Probe("detection", "fail", "It is off in advisory mode.", "Set `gate.mode: required`.")
    elif evidence.removed:
        yield Probe("detection", "fail", "It is off while removed.", f"Run `jkz project add {repo.name}`.")
    elif evidence.activity_error:
        detail = f"The repository's activity cannot be read. {evidence.activity_error}"
        yield Probe("detection", "fail", detail, repo.how_to_grant("contents: read"))
    elif unwatched:
        detail = f"A bypass on {listing(unwatched)} would go unreported."
        yield Probe("detection", "fail", detail, "Require the check there, or set `gate.enforce: true`.")
    else:
        yield Probe("detection", "ok", f"jkz watches {listing(evidence.protections)}.")
    if "push" in repo.events:
        yield Probe("pushes", "ok", "jkz hears of each push.")
    else:
        yield Probe("pushes", "fail", "jkz does not hear of pushes.", repo.how_to_grant("the push event"))
    lacking = [f"{name}: write" for name in ("contents", "pull_requests") if not repo.may_write(name)]
    if gate.on_bypass == "alert":
        yield Probe("revert", "skipped", "`gate.on_bypass` is alert: a bypass is logged and commented on.")
    elif lacking:
        detail = "`gate.on_bypass` is revert, but the App cannot open one, so a bypass is only reported."
        remedy = f"{repo.how_to_grant(' and '.join(lacking))} or set `gate.on_bypass: alert`."
        yield Probe("revert", "warn", detail, remedy)
    else:
        yield Probe("revert", "ok", "A pull request that is merged past the gate gets a revert.")


def _no_merging(evidence: Evidence) -> Iterator[Probe]:
    repo, guard = evidence.repo, evidence.guard
    if passed := [attempt for attempt, refused in guard.refused.items() if not refused]:
        yield Probe("client", "fail", f"It would {', '.join(passed)}.", _REINSTALL)
    else:
        yield Probe("client", "ok", f"It refused to {', '.join(guard.refused)}.")
    if unsafe := [name for name, is_unsafe in guard.unsafe.items() if is_unsafe]:
        yield Probe("GraphQL", "fail", f"{', '.join(unsafe)} can merge, or move a branch.", _REINSTALL)
    else:
        yield Probe("GraphQL", "ok", f"None of the {len(guard.unsafe)} documents merges or moves a branch.")
    yield _app_exemption(evidence)
    if own := listing(branch for branch in evidence.protections if branch.startswith(OWN_BRANCHES)):
        detail = f"jkz treats branches under {OWN_BRANCHES} as its own to commit to, and {own} is gated."
        yield Probe("branch names", "fail", detail, "Rename the branch, or narrow `gate.branches`.")
    else:
        yield Probe("branch names", "ok", f"No gated branch is under {OWN_BRANCHES}, where jkz commits.")
    powers = {"administration": "remove the rule", "workflows": "change what CI runs with its secrets"}
    if held := [name for name in powers if repo.may_write(name)]:
        detail = " ".join(
            f"With {name}: write, whoever has the App's key can {powers[name]}." for name in held
        )
        yield Probe("permissions", "warn", detail, f"Once it has served, drop it at {repo.app_settings_url}")
    else:
        yield Probe("permissions", "ok", "The App can change neither rules nor workflows.")


def _app_exemption(evidence: Evidence) -> Probe:
    repo, name = evidence.repo, "App's bypass"
    unknown = not evidence.rulesets
    for rule, ruleset in evidence.rulesets.items():
        actors, own = ruleset.get("bypass_actors"), ruleset.get("current_user_can_bypass")
        listed = ("Integration", repo.app_id) in {(a["actor_type"], a.get("actor_id")) for a in actors or ()}
        if listed or own not in (None, "never"):
            detail = f"The App may bypass {rule_name(evidence.rulesets, rule)}."
            return Probe(name, "fail", detail, f"Take it off the bypass list at {repo.rule_url(rule)}")
        unknown = unknown or (actors is None and own is None)
    if unknown:
        return Probe(name, "skipped", "GitHub shows the App no bypass list of a rule for the check.")
    return Probe(name, "ok", "The App may bypass no ruleset that requires the check.")
