"""One page of a long list."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

T = TypeVar("T")

PAGE_SIZE = 10


@dataclass(frozen=True, slots=True)
class Page(Generic[T]):
    items: Sequence[T]
    number: int
    total: int

    @property
    def last(self) -> int:
        return last_page(self.total)


def last_page(total: int) -> int:
    return max(1, -(-total // PAGE_SIZE))


def locate(page: int, total: int) -> tuple[int, int]:
    """The nearest page that exists, and how many items come before it."""
    page = max(1, min(page, last_page(total)))
    return page, (page - 1) * PAGE_SIZE


def page_of(items: Sequence[T], page: int) -> Page[T]:
    page, skipped = locate(page, len(items))
    return Page(items[skipped : skipped + PAGE_SIZE], page, len(items))
