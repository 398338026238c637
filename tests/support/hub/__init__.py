"""Drives a real localhub process, so that a test reads as a conversation on GitHub."""

from tests.support.hub.checks import Checks
from tests.support.hub.git import Git
from tests.support.hub.installation import Installation
from tests.support.hub.issues import Issues
from tests.support.hub.process import APP_ID, GATE, ROOT, HubError, Process
from tests.support.hub.reviews import Reviews
from tests.support.hub.rules import Rules
from tests.support.hub.switches import Switches

__all__ = ["APP_ID", "GATE", "ROOT", "Hub", "HubError"]


class Hub(Checks, Git, Installation, Issues, Reviews, Rules, Switches, Process):
    """`by` is a login. Helpers return parsed JSON and raise HubError on a refusal; `api` never raises."""
