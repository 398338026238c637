"""Check runs and suites."""

from localhub.model import CheckRun, CheckSuite, Json, Pull
from localhub.node_ids import node_id
from localhub.registration import CI_APP_ID
from localhub.shapes.accounts import app, ci_app
from localhub.shapes.pulls import minimal_pull
from localhub.world import World

_WORST_FIRST = ("action_required", "cancelled", "timed_out", "failure", "success")


def check_run(world: World, run: CheckRun) -> Json:
    url = f"{world.repo_api_url}/check-runs/{run.id}"
    return {
        "id": run.id,
        "node_id": node_id("CR", run.id),
        "name": run.name,
        "head_sha": run.suite.head_sha,
        "external_id": run.external_id,
        "url": url,
        "html_url": f"{world.repo_url}/runs/{run.id}",
        "details_url": run.details_url or world.url,
        "status": run.status,
        "conclusion": run.conclusion,
        "started_at": run.started_at,
        "completed_at": run.completed_at,
        "output": {
            "title": run.title,
            "summary": run.summary,
            "text": run.text,
            "annotations_count": len(run.annotations),
            "annotations_url": f"{url}/annotations",
        },
        "check_suite": {"id": run.suite.id},
        "app": _app(world, run.suite),
        "pull_requests": [minimal_pull(world, pull) for pull in _pulls(world, run.suite)],
    }


def check_suite(world: World, suite: CheckSuite) -> Json:
    pulls = _pulls(world, suite)
    conclusions = {run.conclusion for run in suite.latest()}
    finished = None not in conclusions
    worst = next((each for each in _WORST_FIRST if each in conclusions), "neutral")
    return {
        "id": suite.id,
        "node_id": node_id("CS", suite.id),
        "head_branch": pulls[0].head if pulls else None,
        "head_sha": suite.head_sha,
        "status": "completed" if finished else "in_progress",
        "conclusion": worst if finished else None,
        "url": f"{world.repo_api_url}/check-suites/{suite.id}",
        "before": None,
        "after": suite.head_sha,
        "pull_requests": [minimal_pull(world, pull) for pull in pulls],
        "app": _app(world, suite),
        "created_at": suite.created_at,
        "updated_at": max(run.completed_at or run.started_at for run in suite.runs),
    }


def _app(world: World, suite: CheckSuite) -> Json:
    return ci_app(world) if suite.app_id == CI_APP_ID else app(world)


def _pulls(world: World, suite: CheckSuite) -> list[Pull]:
    """GitHub leaves out pull requests from forks."""
    return [pull for pull in world.open_pulls() if pull.head_sha == suite.head_sha and not pull.fork]
