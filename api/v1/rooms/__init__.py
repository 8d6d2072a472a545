"""The routes of a room."""

from api.v1.rooms import downloads, forecast, helpers, play, reads, rules, seats, setup, story

ROUTES = [
    *(route for module in (setup, seats, helpers, play) for route in module.route.routes),
    *(route for module in (reads, story, rules, forecast, downloads) for route in module.ROUTES),
]
