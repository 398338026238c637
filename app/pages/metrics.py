"""`/metrics`."""

from flask import Blueprint

pages = Blueprint("metrics", __name__)
