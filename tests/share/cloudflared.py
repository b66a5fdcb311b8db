"""Stands in for `cloudflared` and for Cloudflare's edge, on loopback.

It logs as a quick tunnel does, and passes on HTTP and WebSockets with the headers that Cloudflare
documents. Its folder's `plan` says how each run behaves, and it describes each run in a file there.
"""

import argparse
import asyncio
import json
import os
import signal
import ssl
import sys
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

# Each visitor has a port of their own, which stands for their address and their scheme.
VISITORS = {
    "ann": ("203.0.113.1", "https"),
    "bob": ("2001:db8::2", "https"),
    "plain": ("203.0.113.3", "http"),
}
OFFLINE = 'failed to request a tunnel: Post "https://api.trycloudflare.com/tunnel": no such host'


def log(message, level="INF"):
    if os.environ.get("TUNNEL_LOGLEVEL") != "fatal":
        print(f"2026-01-01T20:00:00Z {level} {message}", file=sys.stderr, flush=True)


def read_flags():
    parser = argparse.ArgumentParser()
    parser.add_argument("command", choices=["tunnel"])
    parser.add_argument("--url", required=True)
    parser.add_argument("--config", default=Path.home() / ".cloudflared" / "config.yaml")
    parser.add_argument("--no-autoupdate", action="store_true")
    parser.add_argument("--protocol", choices=["auto", "http2", "quic"])
    parser.add_argument("--grace-period")
    return parser.parse_args()


async def copy(reader, writer):
    with closing(writer), suppress(OSError):
        while data := await reader.read(65536):
            writer.write(data)
            await writer.drain()


async def forward(origin, ip, scheme, reader, writer):
    with closing(writer), suppress(OSError, asyncio.IncompleteReadError):
        request, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
        headers = {name.title(): value for name, value in (each.split(": ", 1) for each in lines)}
        headers |= {
            "X-Forwarded-For": ",".join(filter(None, [headers.get("X-Forwarded-For"), ip])),
            "Cf-Connecting-Ip": ip,
            "X-Forwarded-Proto": scheme,
            "Connection": "Upgrade" if "Upgrade" in headers else "close",
        }
        lines = [request, *(f"{name}: {value}" for name, value in headers.items()), "", ""]
        from_site, to_site = await asyncio.open_connection(origin.hostname, origin.port)
        to_site.write("\r\n".join(lines).encode())
        await asyncio.gather(copy(reader, to_site), copy(from_site, writer))
        log(f"Request ended dest={request.split()[1]}", "ERR")


async def main(folder):
    flags = read_flags()
    number = len(list(folder.glob("run-*.json")))
    behaviour = [*(folder / "plan").read_text().split()[number:], "works"][0]
    if behaviour == "ignores-signals":
        signal.signal(signal.SIGTERM, signal.SIG_IGN)

    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(folder / "certificate.pem", folder / "key.pem")
    ports = {}
    for name, (ip, scheme) in VISITORS.items():
        serve = partial(forward, urlsplit(flags.url), ip, scheme)
        edge = await asyncio.start_server(
            serve, "127.0.0.1", ssl=tls if scheme == "https" else None
        )
        ports[name] = edge.sockets[0].getsockname()[1]
    host = f"evening-{number}.trycloudflare.com"
    (folder / "next").write_text(json.dumps({"pid": os.getpid(), "host": host, "ports": ports}))
    (folder / "next").rename(folder / f"run-{number}.json")

    if flags.config and Path(flags.config).exists():
        sys.exit("Use `cloudflared tunnel run` to start the tunnel in your configuration")
    log("See the terms (https://www.cloudflare.com/website-terms/)")
    log("Requesting new quick Tunnel on trycloudflare.com...")
    if behaviour == "offline":
        sys.exit(OFFLINE)
    if behaviour != "hangs":
        log(f"|  https://{host}        |")
        if behaviour == "quits":
            sys.exit("initial tunnel connection failed")
        await asyncio.sleep(0.05)
        if behaviour == "blocked":
            log("Failed to dial a quic connection", "ERR")
        else:
            log("Registered tunnel connection connIndex=0 location=lhr13 protocol=quic")
    if behaviour == "floods":  # this blocks all forwarding until it has been read
        sys.stdout.buffer.write(b"\xff" * 500_000)
        sys.stderr.write("an error\n" * 20_000)
    await asyncio.Event().wait()


if __name__ == "__main__":
    asyncio.run(main(Path(os.environ["STAND_IN_FOLDER"])))
