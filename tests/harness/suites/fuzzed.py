"""What the fuzzers have kept and krait accepts. A target may refuse one, but not write it wrong."""

import os
import re
from pathlib import Path

from fuzz.seed import GLSL_STAGES

from .. import checkers, driver
from ..model import Case, Failure, Shader
from . import Listing, Suite, listing_of

KINDS = {"wgsl": "wgsl", "spirv": "spv", "assembly": "spvasm", "glsl": ""}

# Their compilers take minutes over a long array, which a shader that is not WGSL's may also have.
SLOW_ON_ARRAYS = ("glsl", "hlsl")
LONG_ARRAY = re.compile(rb"\d{4}u?[>)]")


def _case(path: Path) -> Case:
    data = path.read_bytes() or b"\0"
    kind = KINDS[path.parent.name] or GLSL_STAGES[data[-1] % len(GLSL_STAGES)]
    return Case(f"fuzzed/{path.parent.name}/{path.name}", Shader(data[:-1], kind), refusals=[""])


def _listing() -> Listing:
    folder = Path(os.environ.get("KRAIT_FUZZED") or checkers.build_folder() / "fuzz/corpus")
    if not folder.exists():
        raise checkers.Unavailable(f"there is no {folder}: run `make fuzz`")
    cases = [_case(path) for name in KINDS for path in sorted((folder / name).glob("*"))]
    shaders = [case.shader for case in cases]
    answers = zip(cases, driver.translate(shaders), driver.write(shaders, "wgsl"), strict=True)
    return listing_of(
        [
            case._replace(
                excepted=SLOW_ON_ARRAYS
                if not isinstance(text, bytes) or LONG_ARRAY.search(text)
                else ()
            )
            for case, result, text in answers
            if isinstance(result, Failure) or result.ok
        ]
    )


SUITES = [Suite("fuzzed", _listing)]
