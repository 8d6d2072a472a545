"""The routes of a banquet."""

from api.v1.banquets import commands, downloads, reads, setup

ROUTES = [*setup.route.routes, *reads.ROUTES, *commands.route.routes, *downloads.ROUTES]
