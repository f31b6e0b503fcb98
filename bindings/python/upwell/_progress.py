"""What long work in the library has to say."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from warnings import warn

from tqdm import tqdm

from ._errors import UpwellWarning, tidied


@contextmanager
def reporting(progress: bool) -> Iterator[Callable[[int, int, list[str]], None]]:
    """Gives the function that `_core` calls with its latest frame, its last frame, and new warnings."""
    with tqdm(unit="frame", disable=not progress) as bar:

        def report(frame: int, last: int, warnings: list[str]) -> None:
            bar.total = last
            bar.update(frame - bar.n)
            for message in warnings:
                warn(tidied(message), UpwellWarning, stacklevel=3)

        yield report
