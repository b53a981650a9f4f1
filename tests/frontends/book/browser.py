"""Headless Chromium, driven over its debugging pipe: no port, no driver, and no name that it could look up."""

import json
import os
import select
import subprocess

_FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--remote-debugging-pipe",
]
_PATIENCE = 120


class Browser:
    def __init__(self, program, profile):
        flags = [*_FLAGS, f"--user-data-dir={profile}", *(["--no-sandbox"] if os.geteuid() == 0 else [])]
        # It reads commands from descriptor 3 and answers on 4.
        command = ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1', "sh", program, *flags]
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)
        self._unread, self._events, self._sent, self._session = b"", [], 0, {}
        target = self.call("Target.createTarget", url="about:blank")
        self._session = self.call("Target.attachToTarget", flatten=True, **target)
        self.call("Page.enable")
        self.call("Network.enable")

    def close(self):
        """It quits when its pipe closes."""
        self._process.stdin.close()
        try:
            self._process.wait(_PATIENCE)
        finally:
            self._process.kill()
            self._process.stdout.close()

    def open(self, path, *, width=1000, scheme="light", media="screen", policy=True):
        """Returns every address that the page asked for, but for itself and its own data."""
        self.call("Emulation.setDeviceMetricsOverride", width=width, height=800, deviceScaleFactor=1, mobile=False)
        self.call(
            "Emulation.setEmulatedMedia", media=media, features=[{"name": "prefers-color-scheme", "value": scheme}]
        )
        self.call("Page.setBypassCSP", enabled=not policy)
        self._events.clear()
        self.call("Page.navigate", url=path.as_uri())
        while not self._params("Page.loadEventFired"):
            self._receive()
        self.evaluate("new Promise(done => setTimeout(done, 50))")
        asked = [event["request"]["url"] for event in self._params("Network.requestWillBeSent")]
        return [url for url in asked if url != path.as_uri() and not url.startswith("data:")]

    def evaluate(self, expression):
        found = self.call("Runtime.evaluate", expression=expression, returnByValue=True, awaitPromise=True)
        assert "exceptionDetails" not in found, found
        return found["result"].get("value")

    def call(self, method, **params):
        self._sent += 1
        message = {"id": self._sent, "method": method, "params": params, **self._session}
        self._process.stdin.write(json.dumps(message).encode() + b"\0")
        while (reply := self._receive()).get("id") != self._sent:
            pass
        assert "error" not in reply, reply
        return reply["result"]

    def _params(self, method):
        return [event["params"] for event in self._events if event.get("method") == method]

    def _receive(self):
        while b"\0" not in self._unread:
            assert select.select([self._process.stdout], [], [], _PATIENCE)[0], "Chromium does not answer"
            data = self._process.stdout.read(1 << 20)
            assert data, "Chromium has quit"
            self._unread += data
        message, _, self._unread = self._unread.partition(b"\0")
        self._events.append(json.loads(message))
        return self._events[-1]
