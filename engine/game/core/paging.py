"""One page of a long list."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

T = TypeVar("T")

PAGE_SIZE = 10
MENU_SIZE = 25


@dataclass(frozen=True, slots=True)
class Page(Generic[T]):
    items: Sequence[T]
    number: int
    total: int
    size: int = PAGE_SIZE

    @property
    def last(self) -> int:
        return last_page(self.total, self.size)


def last_page(total: int, size: int = PAGE_SIZE) -> int:
    return max(1, -(-total // size))


def locate(page: int, total: int, size: int = PAGE_SIZE) -> tuple[int, int]:
    """The nearest page that exists, and how many items come before it."""
    page = max(1, min(page, last_page(total, size)))
    return page, (page - 1) * size


def page_of(items: Sequence[T], page: int, size: int = PAGE_SIZE) -> Page[T]:
    page, skipped = locate(page, len(items), size)
    return Page(items[skipped : skipped + size], page, len(items), size)
