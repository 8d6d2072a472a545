"""OpenTelemetry traces, if the `otel` extra is installed and an OTEL_* variable asks for them.

No span may hold a code, a token or a name. So spans have routes and not paths, and exceptions,
whose messages can quote a player, are not recorded.
"""

import logging
import os
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext
from importlib.metadata import entry_points, version
from threading import Thread
from typing import TYPE_CHECKING, Final

import structlog

if TYPE_CHECKING:
    from opentelemetry.sdk.trace import TracerProvider
    from opentelemetry.trace import Span, Tracer

_SWITCHES: Final = (
    "OTEL_TRACES_EXPORTER",
    "OTEL_EXPORTER_OTLP_ENDPOINT",
    "OTEL_EXPORTER_OTLP_TRACES_ENDPOINT",
)
_SECONDS_TO_FLUSH: Final = 1
_NO_SPAN: Final = nullcontext()

_tracer: "Tracer | None" = None
_provider: "TracerProvider | None" = None


def start() -> None:
    global _tracer, _provider
    if not any(map(os.getenv, _SWITCHES)) or os.getenv("OTEL_SDK_DISABLED", "").lower() == "true":
        return
    # These quote a malformed header, which may hold a collector's password or a caller's text.
    for name in ("opentelemetry.util.re", "opentelemetry.trace.span"):
        logging.getLogger(name).setLevel(logging.ERROR)
    try:
        from opentelemetry import propagate, trace  # noqa: F401 (it reads OTEL_PROPAGATORS)

        # Under `opentelemetry-instrument` there is a provider already.
        if isinstance(trace.get_tracer_provider(), trace.ProxyTracerProvider):
            trace.set_tracer_provider(_provider := _new_provider())
    except (ImportError, LookupError, ValueError) as error:
        warning = (
            "no traces are sent: install bobing's [otel] extra, and check the OTEL_* variables"
        )
        structlog.get_logger().warning(warning, cause=str(error))
    else:
        _tracer = trace.get_tracer("bobing", version("bobing"))


def stop() -> None:
    """Send the last spans. The SDK would wait far longer for a collector that is down."""
    if _provider:
        flushing = Thread(target=_provider.shutdown, daemon=True)
        flushing.start()
        flushing.join(_SECONDS_TO_FLUSH)


def request_span(headers: Mapping[bytes, bytes]) -> AbstractContextManager["Span | None"]:
    """Start a span, in the client's trace if it sent one. `end_request` names it and ends it."""
    return _request_span(_tracer, headers) if _tracer else _NO_SPAN


def span(name: str) -> AbstractContextManager[object]:
    """Time a part of the request that is being served. Background work gets no span."""
    if _tracer is None:
        return _NO_SPAN
    from opentelemetry import trace

    if not trace.get_current_span().is_recording():
        return _NO_SPAN
    return _tracer.start_as_current_span(
        name, record_exception=False, set_status_on_exception=False
    )


def end_request(span: "Span", method: str, route: str, status: int, problem: str | None) -> str:
    """Return the trace's id."""
    from opentelemetry.trace import StatusCode, format_trace_id

    span.update_name(f"{method} {route}")
    span.set_attributes(
        {"http.request.method": method, "http.route": route, "http.response.status_code": status}
    )
    if problem:
        span.set_attribute("bobing.problem", problem)
    if status >= 500:
        span.set_status(StatusCode.ERROR)
    span.end()
    return format_trace_id(span.get_span_context().trace_id)


@contextmanager
def _request_span(tracer: "Tracer", headers: Mapping[bytes, bytes]) -> Iterator["Span"]:
    from opentelemetry import propagate, trace

    carrier = {name.decode("latin-1"): value.decode("latin-1") for name, value in headers.items()}
    with tracer.start_as_current_span(
        "request",
        propagate.extract(carrier),
        trace.SpanKind.SERVER,
        record_exception=False,
        set_status_on_exception=False,
        end_on_exit=False,
    ) as started:
        yield started


def _new_provider() -> "TracerProvider":
    """The SDK reads the other variables itself, such as the sampler's and the exporter's."""
    from opentelemetry.sdk.resources import OTELResourceDetector, Resource
    from opentelemetry.sdk.trace import TracerProvider
    from opentelemetry.sdk.trace.export import BatchSpanProcessor

    ours = Resource.create({"service.name": "bobing", "service.version": version("bobing")})
    resource = ours.merge(OTELResourceDetector().detect())
    provider = TracerProvider(resource=resource, shutdown_on_exit=False)
    protocol = os.getenv("OTEL_EXPORTER_OTLP_TRACES_PROTOCOL") or os.getenv(
        "OTEL_EXPORTER_OTLP_PROTOCOL"
    )
    aliases = {"otlp": "otlp_proto_grpc" if protocol == "grpc" else "otlp_proto_http"}
    installed = entry_points(group="opentelemetry_traces_exporter")
    for name in (os.getenv("OTEL_TRACES_EXPORTER") or "otlp").replace(",", " ").split():
        if name != "none":
            exporter = installed[aliases.get(name, name)].load()()
            provider.add_span_processor(BatchSpanProcessor(exporter))
    return provider
