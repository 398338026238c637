"""The world and the caller of the request in progress."""

from typing import cast

from flask import current_app, g
from werkzeug.local import LocalProxy

from localhub.auth import Caller
from localhub.traffic import Traffic
from localhub.world import World

world = cast(World, LocalProxy(lambda: current_app.extensions["world"]))
traffic = cast(Traffic, LocalProxy(lambda: current_app.extensions["traffic"]))
caller = cast(Caller, LocalProxy(lambda: g.caller))
