"""The services that handlers ask for by name, through Litestar's dependency injection."""

from litestar.di import NamedDependency, Provide
from litestar.params import FromPath

from api.http.parameters import declared_parameters
from api.http.request import ApiRequest
from infra.application.queries import RoomQueries
from infra.application.services import Services

# The room named by the path's `code`, up to date. If there is none, the request gets a 404.
CurrentRoom = NamedDependency[RoomQueries]


def dependencies(services: Services) -> dict[str, Provide]:
    async def room(request: ApiRequest, code: FromPath[str]) -> RoomQueries:
        found = await services.queries.room(code, request.address)
        request.log_room(found.state.id)
        for parameter in declared_parameters(request.route_handler):
            request.reject_repeats(parameter)
        return found

    return {
        "room": Provide(room),
        "queries": Provide(lambda: services.queries, sync_to_thread=False),
        "health": Provide(lambda: services.health, sync_to_thread=False),
    }


def services_of(request: ApiRequest) -> Services:
    """For the two hot paths, commands and the stream, where injection's 19 µs would show."""
    services: Services = request.app.state["services"]
    return services
