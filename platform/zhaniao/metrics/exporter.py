from daphne.server import twisted_loop
from prometheus_client import REGISTRY, start_http_server

from zhaniao.metrics.gauges import Gauges


def export(host: str, port: int) -> None:
    """From a thread, so that it answers even when the event loop is stuck."""
    REGISTRY.register(Gauges(twisted_loop))
    start_http_server(port, host)
