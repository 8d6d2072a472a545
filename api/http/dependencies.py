"""The services that handlers ask for by name, through Litestar's dependency injection."""

from typing import Any, TypeVar

from litestar.di import NamedDependency, Provide
from litestar.params import FromPath

from api.http.parameters import declared_parameters
from api.http.request import ApiRequest
from infra.application.banquets.queries import BanquetQueries
from infra.application.logs.queries import LogQueries
from infra.application.rooms.queries import RoomQueries
from infra.application.services import Services

# The room or banquet named by the path's `code`, up to date. If there is none, it is a 404.
CurrentRoom = NamedDependency[RoomQueries]
CurrentBanquet = NamedDependency[BanquetQueries]

Q = TypeVar("Q", bound=LogQueries[Any])


def dependencies(services: Services) -> dict[str, Provide]:
    async def find(kind: type[Q], request: ApiRequest, code: str) -> Q:
        found = await kind.of(services.logs, code, request.address)
        request.note_log(found.state.id)
        for parameter in declared_parameters(request.route_handler):
            request.reject_repeats(parameter)
        return found

    async def room(request: ApiRequest, code: FromPath[str]) -> RoomQueries:
        return await find(RoomQueries, request, code)

    async def banquet(request: ApiRequest, code: FromPath[str]) -> BanquetQueries:
        return await find(BanquetQueries, request, code)

    return {"room": Provide(room), "banquet": Provide(banquet)} | provide(
        logs=services.logs,
        forecasts=services.forecasts,
        forecast_frames=services.forecast_frames,
        stories=services.stories,
        recent_rooms=services.recent_rooms,
        rosters=services.rosters,
        verifications=services.verifications,
        health=services.health,
    )


def provide(**services: object) -> dict[str, Provide]:
    def provider(service: object) -> Provide:
        return Provide(lambda: service, sync_to_thread=False, use_cache=True)

    return {name: provider(service) for name, service in services.items()}
