"""Closing connections whose request never ends. uvicorn itself times out only those that are idle between requests."""

import asyncio
import json

import h11
from uvicorn.protocols.http.h11_impl import H11Protocol


def timed_protocol(seconds: float) -> type[H11Protocol]:
    """HTTP that gives a request's headers this long, and then its body. A trickle of bytes does not extend either."""

    class Timed(H11Protocol):
        _stage: object = None
        _deadline: asyncio.TimerHandle | None = None

        def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
            super().connection_made(transport)
            self._watch()

        def handle_events(self) -> None:
            super().handle_events()
            self._watch()

        def connection_lost(self, exc: Exception | None) -> None:
            if self._deadline:
                self._deadline.cancel()
            super().connection_lost(exc)

        def _watch(self) -> None:
            if (stage := (self.conn.their_state, self.cycle)) == self._stage:
                return
            self._stage = stage
            if self._deadline:
                self._deadline.cancel()
            if self.conn.their_state in (h11.IDLE, h11.SEND_BODY):
                self._deadline = self.loop.call_later(seconds, self._time_out)

        def _time_out(self) -> None:
            has_begun = self.conn.their_state is h11.SEND_BODY or self.conn.trailing_data[0]
            if has_begun and self.conn.our_state in (h11.IDLE, h11.SEND_RESPONSE) and not self.transport.is_closing():
                part = "body" if self.conn.their_state is h11.SEND_BODY else "headers"
                body = json.dumps({"detail": f"the request's {part} took over {seconds:g} seconds to arrive"}).encode()
                self.transport.write(
                    b"HTTP/1.1 408 Request Timeout\r\ncontent-type: application/json\r\nconnection: close\r\n"
                    b"content-length: %d\r\n\r\n%s" % (len(body), body)
                )
            self.transport.close()

    return Timed
