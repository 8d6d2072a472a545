"""The routes that change a room. Each only turns a request into a command; the domain decides."""

from api.v1.commands import opening, play, rooms, seats

HANDLERS = [opening.open_room, *rooms.route.handlers, *seats.route.handlers, *play.route.handlers]
