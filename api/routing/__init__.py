"""Turns typed functions into DRF views, so that input, replies and the schema cannot disagree."""

from api.routing.endpoint import delete, get, patch, post, put
from api.routing.paging import Page, Paging

__all__ = ["Page", "Paging", "delete", "get", "patch", "post", "put"]
