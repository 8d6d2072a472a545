"""The routes of a banquet."""

from api.v1.banquets import commands, downloads, opening, reads

HANDLERS = [opening.open_banquet, *reads.HANDLERS, *commands.route.handlers, *downloads.HANDLERS]
