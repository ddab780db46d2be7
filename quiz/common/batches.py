"""Writes that arrive together share one transaction, and so one wait for the disk."""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial, wraps
from typing import Generic, ParamSpec, TypeVar

from django.db import connection

from quiz.common.db import writing

Arguments = ParamSpec("Arguments")
Item = TypeVar("Item")
Result = TypeVar("Result")


@dataclass(eq=False)
class _Ticket(Generic[Item, Result]):
    item: Item
    served: bool = False
    # Stays None unless the batch was committed.
    result: Result | None = None


class Batcher(Generic[Item, Result]):
    """Call it with one item. It returns that item's result once it has been committed.

    `write` takes a list of items and returns a result, never None, for each. The first caller to
    find nobody writing writes for all who are waiting, so a lone caller waits for no one. If a
    batch fails, each item is written again by itself, and only those at fault raise.
    """

    def __init__(self, write: Callable[[list[Item]], list[Result]]) -> None:
        self._write = write
        self._change = threading.Condition()
        self._waiting: list[_Ticket[Item, Result]] = []
        self._busy = False

    def __call__(self, item: Item) -> Result:
        ticket: _Ticket[Item, Result] = _Ticket(item)
        # PostgreSQL shares its commits by itself, and a caller's own transaction is not shared.
        if connection.vendor == "sqlite" and not connection.in_atomic_block:
            with self._change:
                self._waiting.append(ticket)
                self._change.wait_for(lambda: ticket.served or not self._busy)
                if leads := not ticket.served:
                    self._busy = True
            if leads:
                self._lead()
        if ticket.result is not None:
            return ticket.result
        with writing():
            return self._write([item])[0]

    def _lead(self) -> None:
        batch: list[_Ticket[Item, Result]] = []
        try:
            with writing():
                # Only now, so as to take those who came while another process was writing.
                batch = self._take()
                results = self._write([ticket.item for ticket in batch])
            for ticket, result in zip(batch, results, strict=True):
                ticket.result = result
        except Exception:
            batch = batch or self._take()
            if len(batch) == 1:
                raise
        finally:
            with self._change:
                for ticket in batch:
                    ticket.served = True
                self._busy = False
                self._change.notify_all()

    def _take(self) -> list[_Ticket[Item, Result]]:
        with self._change:
            batch, self._waiting = self._waiting, []
        return batch


def shares_a_commit(write: Callable[Arguments, None]) -> Callable[Arguments, None]:
    """Decorate a quick write that many people make at once, in place of `@writing()`.

    It may be rolled back with another's failure and run again, so it must keep no memory of
    having written.
    """

    def write_all(calls: list[Callable[[], None]]) -> list[bool]:
        for call in calls:
            call()
        return [True] * len(calls)

    batcher = Batcher(write_all)

    @wraps(write)
    def with_others(*args: Arguments.args, **kwargs: Arguments.kwargs) -> None:
        batcher(partial(write, *args, **kwargs))

    return with_others
