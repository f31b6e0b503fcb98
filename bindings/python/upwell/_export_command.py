"""The rest of `upwell export --format usd`, once the program has read its options and become Python."""

import signal
import sys
import warnings
from typing import cast

from tqdm import tqdm

from ._errors import Error, InputError
from ._export import Format, export


def _say(line: str) -> None:
    tqdm.write(line, file=sys.stderr)


def main(
    bake: str, formats: str, out: str, first: str, last: str, number: str, voxel_size: str, particles: str, talk: str
) -> int:
    """An option that was not given is empty. Returns the exit status."""
    warnings.showwarning = lambda message, *_place, **_more: _say(f"warning: {message}")
    endings = {signal.SIGINT, signal.SIGTERM}
    try:
        for ending in endings:
            signal.signal(ending, signal.default_int_handler)
        signal.pthread_sigmask(signal.SIG_UNBLOCK, endings)
        files = export(
            bake,
            *cast(list[Format], formats.split(",")),
            out=out,
            frames=(int(first), int(last) if last else None),
            first_number=int(number) if number else None,
            voxel_size=float(voxel_size) if voxel_size else None,
            particles=bool(particles),
            progress=bool(talk) and sys.stderr.isatty(),
        )
    except KeyboardInterrupt:
        _say("Interrupted before the stage was whole")
        return 130
    except (Error, MemoryError) as error:
        _say(f"error: {error if isinstance(error, Error) else 'out of memory'}")
        return 2 if isinstance(error, InputError) else 1
    for file in files if talk else []:
        _say(f"Open {file}")
    return 0
