"""Calls that must end as they do in naga-cli 30. Each was tried on it; none needs it."""

import json
from pathlib import Path

import pytest

from harness import spirv_tools
from test_command import fail, folder, krait, spirv, succeed  # noqa: F401

COLOR = "#version 450\nlayout(location = 0) out vec4 color;\nvoid main() {{ color = vec4({}); }}\n"


def test_a_macro_without_a_value_is_empty():
    Path("a.frag.glsl").write_text(COLOR.format("0.25 NOTHING"))
    succeed("a.frag.glsl", "-D", "NOTHING", "a.wgsl")
    assert "0.25" in Path("a.wgsl").read_text()


def test_a_list_of_macros_may_end_in_a_comma():
    Path("a.frag.glsl").write_text(COLOR.format("LEVEL"))
    succeed("a.frag.glsl", "-D", "LEVEL=0.25,", "a.wgsl")
    assert "0.25" in Path("a.wgsl").read_text()


@pytest.mark.parametrize(
    ("word", "stage"), [("vertex", "vert"), ("fragment", "frag"), ("compute", "comp")]
)
def test_a_stage_may_be_spelled_out_in_a_name(word, stage):
    Path(f"a.{word}.glsl").write_text("#version 450\nvoid main() {}\n")
    succeed(f"a.{word}.glsl", "a.spv")
    assert spirv_tools.entry_points(Path("a.spv").read_bytes()) == [("main", stage)]


def test_before_compaction_is_not_counted_as_an_output():
    assert succeed("good.wgsl", "--before-compaction", "a.wgsl") == b"Validation successful\n"
    assert "fn first" in Path("a.wgsl").read_text()
    assert succeed("good.wgsl", "--before-compaction", "a.wgsl", "a.spv") == b""


def test_a_named_entry_point_comes_before_the_extension():
    succeed("good.wgsl", "a.vert", "--entry-point", "second")
    done = krait("good.wgsl", "a.frag", "--entry-point", "second")
    assert done.returncode == 0
    assert b"warning: 'a.frag' is named for another stage" in done.stderr
    assert Path("a.frag").read_bytes() == Path("a.vert").read_bytes()


def test_bulk_validation_of_no_files_succeeds():
    assert succeed("--bulk-validate") == b""


def warning(*arguments):
    """Of a call that is an error only for a browser."""
    fail(*arguments, "--dialect=webgpu")
    done = krait(*arguments)
    assert done.returncode == 0
    assert b"warning: " in done.stderr
    return done.stderr.decode()


def test_the_last_value_of_a_macro_counts_and_one_with_no_name_is_ignored():
    Path("A.FRAG.GLSL").write_text(COLOR.format("LEVEL"))
    assert "'1X'" in warning("A.FRAG.GLSL", "-D", "LEVEL=0.5,1X=2", "-D", "LEVEL=0.25", "a.wgsl")
    assert "0.25" in Path("a.wgsl").read_text()


def test_with_no_output_a_pipeline_that_cannot_be_made_is_a_warning():
    assert "no entry point named 'third'" in warning("good.wgsl", "--entry-point", "third")
    assert "no override 'size'" in warning("--bulk-validate", "good.wgsl", "--override", "size=1")


def test_wgsl_is_written_with_the_overrides_that_suit_it():
    assert "no override 'size'" in warning("good.wgsl", "a.wgsl", "--override", "size=1,scale=77")
    assert "77" in Path("a.wgsl").read_text()
    assert "no override 'size'" in fail("good.wgsl", "a.wgsl", "a.spv", "--override", "size=1")


def test_a_boolean_override_takes_any_number():
    assert spirv("--override=7=NaN") == spirv("--override=7=0") != spirv("--override=7=1")
    assert spirv("--override=007=inf") == spirv("--override=7=1")


@pytest.mark.parametrize(
    ("flag", "given", "meant", "kind"),
    [
        ("--spirv-version", "1.7", "1.6", "spv"),
        ("--metal-version", "2.5", "2.4", "metal"),
        ("--metal-version", "3.1.0", "3.1", "metal"),
        ("--profile", "es3.2", "es310", "vert"),
    ],
)
def test_a_version_that_does_not_exist_stands_for_one_that_does(flag, given, meant, kind):
    def written(version):
        return succeed("good.wgsl", flag, version, "--output-kind", kind, "-")

    assert written(given) == written(meant)


def test_a_profile_matters_only_to_glsl():
    assert spirv("--profile", "es330") == spirv()
    assert "not 'es330'" in fail("good.wgsl", "a.vert", "--profile", "es330")


def test_help_may_come_anywhere():
    assert succeed("good.wgsl", "help") == succeed("--help")


def test_the_validation_mask_can_let_non_uniform_code_through():
    Path("a.wgsl").write_text(
        "@fragment fn main(@location(0) x: f32) { if x > 0 { _ = dpdx(x); } }"
    )
    assert "uniform" in fail("a.wgsl", "--validate", "4")
    assert "uniform" in warning("a.wgsl", "--validate", "59")


def test_the_validation_mask_turns_off_no_other_check():
    assert succeed("good.wgsl", "--validate", "63") == b"Validation successful\n"
    assert "missing" in fail("bad.wgsl", "--validate", "0")
    for mask in ("64", "all"):
        assert "from 0 to 63" in fail("good.wgsl", "--validate", mask)


def test_buffers_and_textures_follow_the_index_policy_unless_they_have_their_own():
    def written(**policies):
        flags = {"index": "index", "buffer": "buffer", "image": "image-load"}
        return spirv(*(f"--{flags[k]}-bounds-check-policy={v}" for k, v in policies.items()))

    zero, clamp = "ReadZeroSkipWrite", "Restrict"
    assert written(index=zero) == written(index="read-zero-skip-write", buffer=zero, image=zero)
    assert written(buffer=clamp, index=zero) == written(index=zero, buffer=clamp)
    outputs = [
        written(),
        written(index=zero),
        written(buffer=zero),
        written(image=zero),
        written(index=zero, buffer=clamp, image=clamp),
        written(index=zero, buffer="Unchecked"),
    ]
    assert len(set(outputs)) == len(outputs)


def test_the_report_describes_the_minified_output_and_not_the_one_before_compaction():
    flags = ["--minify", "--before-compaction", "before.wgsl", "--format", "json"]
    report = json.loads(succeed(*flags, "good.wgsl", "a.wgsl"))
    name = report["reflection"]["entry_points"][0]["resources"][0]["name"]
    assert len(name) == 1
    assert f"read_write>{name}:array<" in Path("a.wgsl").read_text()
    assert "data" in Path("before.wgsl").read_text()
