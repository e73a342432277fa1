"""Reflection, headers and dumps, which are written only by request."""

from ..views import graphs, headers, naga_crate, reflection
from . import Target, wgsl

TARGETS = [
    Target(
        name="json",
        kind="json",
        checkers={"dawn": reflection.create_pipelines, "wgsl_reflect": reflection.compare_layouts},
        write=reflection.write,
        refusals=wgsl.TARGETS[0].refusals,
        by_request=True,
    ),
    Target(
        name="header",
        kind="h",
        checkers={
            "c11": headers.compiled_by("cc", "c11"),
            "gnu2x": headers.compiled_by("cc", "gnu2x"),
            "c++11": headers.compiled_by("c++", "c++11"),
            "gnu++20": headers.compiled_by("c++", "gnu++20"),
        },
        write=headers.write,
        by_request=True,
    ),
    Target(name="dot", kind="dot", checkers={"graphviz": graphs.read_graphs}, by_request=True),
    Target(
        name="ron",
        kind="ron",
        checkers={"naga": naga_crate.compare},
        routes={"naga-spirv": naga_crate.run_through_naga},
        write=naga_crate.write,
        refusals=[naga_crate.EXCUSE],
        by_request=True,
    ),
]
