"""Keeps an App without `workflows: write` from pushing workflow files."""

from localhub.auth import Caller
from localhub.git import ZERO_SHA, BareRepository

# Only commits that are new to the repository count, so a branch may start from one that has workflows.
_HOOK = f"""#!/bin/sh
while read -r _ new _; do
    [ "$new" = {ZERO_SHA} ] && continue
    git log -c --format= --name-only "$new" --not --all -- .github/workflows/ | while read -r path; do
        [ -z "$path" ] && continue
        printf 'refusing to allow a GitHub App to create or update workflow `%s` ' "$path"
        echo 'without `workflows` permission'
        exit 1
    done || exit 1
done
exit 0
"""


def guard(git: BareRepository, caller: Caller) -> dict[str, str]:
    """The environment in which git receives this caller's push."""
    if caller.kind != "installation" or "workflows" in caller.permissions:
        return {}
    hook = git.path / "workflow-guard" / "pre-receive"
    if not hook.exists():
        hook.parent.mkdir()
        hook.write_text(_HOOK)
        hook.chmod(0o700)
    return {
        "GIT_CONFIG_COUNT": "1",
        "GIT_CONFIG_KEY_0": "core.hooksPath",
        "GIT_CONFIG_VALUE_0": str(hook.parent),
    }
