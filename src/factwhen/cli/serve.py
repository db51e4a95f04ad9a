"""`factwhen serve`."""

import gc
import socket
import sys
from ipaddress import ip_address
from typing import Annotated

import typer

from factwhen.cli.options import DeviceOption, HeadOption, ModelOption, ThreadsOption
from factwhen.errors import FactwhenError, needs_extra
from factwhen.model.config import GENERAL
from factwhen.model.cores import cores
from factwhen.model.loading import read_model


def serve(
    host: Annotated[str, typer.Option(help="The address to listen on. The service has no login.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    model: ModelOption = "default",
    head: HeadOption = GENERAL,
    device: DeviceOption = "auto",
    threads: ThreadsOption = None,
    max_body: Annotated[
        int, typer.Option(min=1, metavar="BYTES", help="The largest request. The page's limits follow it.")
    ] = 1_000_000,
    max_queue: Annotated[int, typer.Option(min=0, metavar="REQUESTS", help="How many may wait their turn.")] = 64,
    read_timeout: Annotated[
        float, typer.Option(min=0.01, metavar="SECONDS", help="For a request's headers to arrive, and then its body.")
    ] = 20,
) -> None:
    """Serve a page for files and pasted text, POST /v1/analyze and POST /v1/timeline."""
    with needs_extra("serve"):
        import uvicorn

        from factwhen.server.app import make_app
        from factwhen.server.connections import timed_protocol
        from factwhen.server.sharing import SharedModel

    shared = SharedModel(read_model(model, device=device, threads=threads), head, threads or cores())
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise FactwhenError(f"cannot listen on {host}, port {port}: {error.strerror or error}") from error
    address, port = listener.getsockname()[:2]
    app = make_app(shared, max_body=max_body, max_queue=max_queue, is_local=ip_address(address).is_loopback)
    typer.echo(f"factwhen is at http://{f'[{address}]' if ':' in address else address}:{port}/", err=True)
    # While a long request is in plain Python, a short one waits this long each time that it needs the interpreter.
    sys.setswitchinterval(0.0002)
    # A collection stops every request, so it is spared all that has been loaded.
    gc.freeze()
    uvicorn.Server(uvicorn.Config(app, http=timed_protocol(read_timeout), ws="none", log_level="warning")).run(
        [listener]
    )
