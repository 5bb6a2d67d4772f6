"""A host in a process of its own on the loopback address, and players who reach it."""

import asyncio
import os
import re
import sys
from pathlib import Path
from time import perf_counter
from typing import Any

import asyncssh

LOOPBACK = "127.0.0.1"
PATIENCE = 180  # seconds: only a hang should run out of it


def listed_keys(folder: Path, *names: str) -> dict[str, asyncssh.SSHKey]:
    keys = {name: asyncssh.generate_private_key("ssh-ed25519", name) for name in names}
    (folder / "keys").write_bytes(b"".join(key.export_public_key() for key in keys.values()))
    return keys


async def start_host(folder: Path, **environment: str) -> tuple[asyncio.subprocess.Process, int]:
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-c", "from tui.cli import main; main()", "serve", "--port", "0", "--guests"),
        *("--state", folder / "state", "--authorized-keys", folder / "keys"),
        stdout=asyncio.subprocess.PIPE,
        env=os.environ | {"HEXFRONT_HOME": str(folder / "home")} | environment,
        cwd=Path(__file__).parents[1],
    )
    assert process.stdout
    told = await asyncio.wait_for(process.stdout.readuntil(LOOPBACK.encode()), PATIENCE)
    return process, int(re.findall(rb"-p (\d+)", told)[0])


async def connect(
    port: int, key: asyncssh.SSHKey | None, user: str = "player"
) -> asyncssh.SSHClientConnection:
    return await asyncssh.connect(
        *(LOOPBACK, port),
        username=user,
        client_keys=[key] if key else None,
        known_hosts=None,
        agent_path=None,
        config=None,
        compression_algs=["zlib@openssh.com"],
    )


class Client(asyncssh.SSHClientSession[bytes]):
    def __init__(self) -> None:
        self.received, self.last_byte = bytearray(), 0.0
        self.news, self.closed = asyncio.Event(), False

    @classmethod
    async def of(cls, port: int, key: asyncssh.SSHKey | None, user: str = "player", **terminal: Any) -> Any:
        connection = await connect(port, key, user)
        terminal = {"term_type": "xterm-256color", "term_size": (80, 24), "env": {}} | terminal
        channel, client = await connection.create_session(cls, encoding=None, **terminal)
        client.connection, client.channel = connection, channel
        return client

    def data_received(self, data: bytes, datatype: object) -> None:
        self.received += data
        self.last_byte = perf_counter()
        self.news.set()

    def connection_lost(self, exc: Exception | None) -> None:
        self.closed = True
        self.news.set()

    def send(self, keys: str) -> None:
        self.channel.write(keys.encode())

    async def until(self, reached: Any) -> None:
        async with asyncio.timeout(PATIENCE):
            while not reached():
                assert not self.closed, bytes(self.received[-300:])
                self.news.clear()
                await self.news.wait()

    async def reads(self, text: str) -> None:
        await self.until(lambda: text.encode() in self.received)
