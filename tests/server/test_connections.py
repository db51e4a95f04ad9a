"""uvicorn's protocol over a made-up transport, on a clock that the test moves."""

import asyncio
from unittest.mock import Mock

import pytest
import uvicorn
from uvicorn.server import ServerState

from factwhen.server.connections import timed_protocol

HEAD = b"POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 4\r\n\r\n"


async def app(scope, receive, send):
    """It answers /early before the body, and /slow after a long time."""
    while scope["path"] != "/early" and (await receive()).get("more_body"):
        pass
    await asyncio.sleep(100 * (scope["path"] == "/slow"))
    await send({"type": "http.response.start", "status": 200, "headers": [(b"content-length", b"0")]})
    await send({"type": "http.response.body"})


def after(*steps):
    """What was sent, and whether the connection was closed. A step is bytes that arrive, or seconds that pass."""

    async def play():
        loop, now = asyncio.get_running_loop(), [0]
        loop.time = lambda: now[0]
        transport = Mock(
            **{"get_extra_info.return_value": None, "is_closing.side_effect": lambda: transport.close.called}
        )
        config = uvicorn.Config(app, ws="none", log_config=None, timeout_keep_alive=1000)
        protocol = timed_protocol(10)(config, ServerState(), {})
        transport.close.side_effect = lambda: loop.call_soon(protocol.connection_lost, OSError())
        protocol.connection_made(transport)
        for step in steps:
            if isinstance(step, bytes):
                protocol.data_received(step)
            else:
                now[0] += step
            for _ in range(10):
                await asyncio.sleep(0)
        return b"".join(call.args[0] for call in transport.write.call_args_list), transport.close.called

    return asyncio.run(play())


@pytest.mark.parametrize(
    ("steps", "statuses", "cause"),
    [
        ([11], [], b""),
        ([HEAD[:20], 11], [b"408"], b"headers took over 10 seconds"),
        ([HEAD[:5], 6, HEAD[5:10], 6], [b"408"], b"headers"),
        ([HEAD + b"a", 11], [b"408"], b"body took over 10 seconds"),
        ([HEAD, 6, b"a", 6], [b"408"], b"body"),
        ([HEAD + b"abcd", HEAD[:20], 11], [b"200", b"408"], b"headers"),
        ([HEAD + b"abcd" + HEAD + b"a", 11], [b"200", b"408"], b"body"),
        ([HEAD.replace(b"/ ", b"/early "), b"a", 11], [b"200"], b""),
    ],
)
def test_a_half_sent_request_is_timed_out(steps, statuses, cause):
    sent, is_closed = after(*steps)
    assert ([answer[:3] for answer in sent.split(b"HTTP/1.1 ")[1:]], is_closed) == (statuses, True)
    assert cause in sent


@pytest.mark.parametrize(
    ("steps", "answers"),
    [
        ([HEAD[:5], 9, HEAD[5:], 9, b"abcd"], 1),
        ([HEAD.replace(b"/ ", b"/slow ") + b"abcd", 50, 51], 1),
        ([HEAD + b"abcd", 9, HEAD + b"abcd", 9, HEAD + b"abcd"], 3),
    ],
)
def test_a_request_that_arrives_in_time_may_take_as_long_as_it_needs(steps, answers):
    sent, is_closed = after(*steps)
    assert (sent.count(b"HTTP/1.1 200"), is_closed) == (answers, False)
