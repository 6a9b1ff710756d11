"""The top few of a stream."""

from __future__ import annotations

import heapq
from collections.abc import Hashable
from typing import Generic, TypeVar

Item = TypeVar("Item")


class Shortlist(Generic[Item]):
    """Keeps the items with the highest scores. Of equal scores, the earlier stays."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._heap: list[tuple[float, int, Hashable, Item]] = []
        self._keys: set[Hashable] = set()
        self._offers = 0

    def offer(self, score: float, item: Item, key: Hashable = None) -> None:
        """An item is passed over if the list holds another with its `key`."""
        if key is not None and key in self._keys:
            return
        self._offers += 1
        self._keys.add(key)
        heapq.heappush(self._heap, (score, -self._offers, key, item))
        if len(self._heap) > self._size:
            self._keys.discard(heapq.heappop(self._heap)[2])

    def items(self) -> list[Item]:
        """Highest score first."""
        return [item for *_, item in sorted(self._heap, reverse=True)]
