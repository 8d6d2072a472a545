"""The routes that change a room. Each only turns a request into a command; the domain decides."""

from api.v1.commands import helpers, opening, play, rooms, seats

HANDLERS = [
    opening.open_room,
    *(handler for module in (rooms, seats, helpers, play) for handler in module.route.handlers),
]
