"""The live page's share of the benchmark: eight pages' streams, read as a browser reads them."""

import asyncio
import json
import subprocess
import time
from collections.abc import Mapping, Sequence
from itertools import cycle, islice
from pathlib import Path
from statistics import quantiles
from typing import Any

import httpx
import psutil

from journal import Campaign

_TAPS, _OTHERS, _IDLE_SECONDS = 120, 30, 5
_PLAY = ("roll {} violence 4,3", "note rain", "harm {} 1", "heal {}", "{} owes @6 a lift")


def page_figures(program: Sequence[str], folder: Path, env: Mapping[str, str]) -> dict[str, str]:
    command = [*program, "serve", "--json", "--port", "0"]
    with subprocess.Popen(command, cwd=folder, env=env, stdout=subprocess.PIPE) as server:
        try:
            assert server.stdout
            links = json.loads(server.stdout.readline())["links"]
            return asyncio.run(_measure(links, psutil.Process(server.pid), folder))
        finally:
            server.terminate()


async def _measure(links: dict[str, Any], server: psutil.Process, folder: Path) -> dict[str, str]:
    players = links["players"]
    pages = [links["mc"], links["table"], *islice(cycle(players.values()), 6)]
    pushes: list[asyncio.Queue[float]] = [asyncio.Queue() for _ in pages]
    async with httpx.AsyncClient(trust_env=False, timeout=60) as client:

        async def read(link: str, queue: asyncio.Queue[float]) -> None:
            async with client.stream("GET", f"{link}/live") as stream:
                async for line in stream.aiter_lines():
                    if '"tonight":' in line:
                        queue.put_nowait(time.perf_counter())

        async def on_every_page(start: float) -> float:
            last = max([await queue.get() for queue in pushes])
            await asyncio.sleep(0.05)
            return 1000 * (last - start)

        loads = [await client.get(link) for link in pages]
        readers = [asyncio.create_task(read(*page)) for page in zip(pages, pushes, strict=True)]
        await on_every_page(0)
        taps, others = [], []
        for tap, (name, link) in zip(range(_TAPS), cycle(players.items())):
            body = {"line": _PLAY[tap // len(players) % len(_PLAY)].format(name), "id": str(tap)}
            start = time.perf_counter()
            if (await client.post(f"{link}/log", json=body)).is_success:
                taps.append(await on_every_page(start))
        with Campaign.open(folder / "campaign.shadows") as campaign:
            for number in range(_OTHERS):
                campaign.record(f"note from the prompt, {number}")
                others.append(await on_every_page(time.perf_counter()))
                await asyncio.sleep(number % 7 / 100)  # so as not to keep step with the server
        before = sum(server.cpu_times()[:2])
        await asyncio.sleep(_IDLE_SECONDS)
        idle = (sum(server.cpu_times()[:2]) - before) / _IDLE_SECONDS
        for reader in readers:
            reader.cancel()
    sent, whole = max(r.num_bytes_downloaded for r in loads), max(len(r.content) for r in loads)
    return {
        "From a tap to every page, 95th percentile (100 ms)": _p95(taps),
        "From another process's entry (300 ms)": _p95(others),
        "First load (200 KB)": f"{sent / 1e3:.0f} KB, {whole / 1e3:.0f} KB unpacked",
        "The server's memory (200 MB)": f"{server.memory_info().rss / 1e6:.0f} MB",
        "Its share of a core when idle": f"{idle:.1%}",
    }


def _p95(samples: list[float]) -> str:
    return f"{quantiles(samples, n=20)[-1]:.0f} ms"
