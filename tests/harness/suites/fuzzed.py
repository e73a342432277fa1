"""What the fuzzers have kept and krait accepts. A target may refuse one, but not write it wrong."""

import os
from pathlib import Path

from fuzz.seed import GLSL_STAGES

from .. import checkers, driver
from ..model import Case, Shader
from . import Listing, Suite, listing_of

KINDS = {"wgsl": "wgsl", "spirv": "spv", "assembly": "spvasm", "glsl": ""}


def _case(path: Path) -> Case:
    data = path.read_bytes() or b"\0"
    kind = KINDS[path.parent.name] or GLSL_STAGES[data[-1] % len(GLSL_STAGES)]
    return Case(f"fuzzed/{path.parent.name}/{path.name}", Shader(data[:-1], kind), refusals=[""])


def _listing() -> Listing:
    folder = Path(os.environ.get("KRAIT_FUZZED") or checkers.build_folder() / "fuzz/corpus")
    if not folder.exists():
        raise checkers.Unavailable(f"there is no {folder}: run `make fuzz`")
    cases = [_case(path) for name in KINDS for path in sorted((folder / name).glob("*"))]
    results = driver.translate([case.shader for case in cases])
    is_refused = [isinstance(result, driver.Translation) and not result.ok for result in results]
    return listing_of([case for case, no in zip(cases, is_refused, strict=True) if not no])


SUITES = [Suite("fuzzed", _listing)]
