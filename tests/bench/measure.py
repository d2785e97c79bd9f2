"""Timing a bot from the stand-in's side, and reporting against a target."""

import asyncio
import statistics
import time
from itertools import cycle, islice, permutations

import psutil


async def reply_seconds(standin, event):
    exchange = await standin.deliver(event)
    await asyncio.wait_for(exchange.acknowledged.wait(), 10)
    assert exchange.callback["type"] in (4, 8) and "Try" not in exchange.text, exchange.callback
    return exchange.latency


async def median_seconds(contenders, times, pause=0.002):
    """Each contender is a stand-in and a maker of events. They take turns, so that noise hits all alike."""
    samples = [[] for _ in contenders]
    # Whom one follows changes its time by a few percent, so every order gets its turn.
    for order in islice(cycle(permutations(zip(samples, contenders, strict=True))), times):
        for own, (standin, make_event) in order:
            own.append(await reply_seconds(standin, make_event()))
            # Lets the bot finish with its reply before the next is timed.
            await asyncio.sleep(pause)
    return [statistics.median(own) for own in samples]


async def slowest_reply_during(standin, bystander, working):
    replies = [0]
    while not working.done():
        replies.append(await reply_seconds(standin, bystander.command("roll", dice="4d10")))
        await asyncio.sleep(0.02)
    return max(replies)


async def per_second(standin, make_event, count, in_flight=32):
    remaining = iter(range(count))

    async def keep_one_in_flight():
        for _ in remaining:
            await reply_seconds(standin, make_event())

    started = time.perf_counter()
    await asyncio.gather(*(keep_one_in_flight() for _ in range(in_flight)))
    elapsed = time.perf_counter() - started
    await asyncio.sleep(0.1)
    standin.rest.exchanges.clear()
    standin.rest.messages.clear()
    return count / elapsed


def mebibytes(process):
    root = psutil.Process(process.pid)
    return sum(each.memory_info().rss for each in (root, *root.children(recursive=True))) / 2**20


def report(what, ratio, behind_it, *, at_most=None, at_least=None):
    verdict = " | "
    if at_most or at_least:
        met = ratio <= at_most if at_most else ratio >= at_least
        verdict = f"{f'≤ {at_most}' if at_most else f'≥ {at_least}'}× | {'met' if met else 'missed'}"
    print(f"| {what} | {ratio:.2f}× | {verdict} | {behind_it} |", flush=True)
