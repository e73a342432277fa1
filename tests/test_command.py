"""The krait command, as a person or a build script uses it."""

import json
import os
import pty
import re
import resource
import stat
import subprocess
from pathlib import Path

import pytest

from harness import checkers, driver, spirv_tools
from harness.model import Shader

GOOD = b"""
override scale: u32 = 2;
@id(7) override flip: bool = false;
@group(0) @binding(1) var<storage, read_write> data: array<u32>;
@group(0) @binding(2) var image: texture_2d<u32>;
var<workgroup> tile: array<u32, 4>;
@compute @workgroup_size(1) fn first() {
    var local = array(1u, 2u);
    while data[0] != 3 { data[data[1]] = local[data[2]] * scale + tile[0] + u32(flip); }
    data[3] = textureLoad(image, vec2(data[4]), data[5]).x / data[6];
}
@vertex fn second() -> @builtin(position) vec4f { return vec4f(1); }
"""
BAD = b"fn f() {\n    let x = missing;\n}\n"
EXTRA = b"""
@group(0) @binding(0) var<storage, read_write> count: f32;
@vertex fn main() -> @builtin(position) vec4f { return vec4f(count); }
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """Each test starts in a folder of its own, with a good shader and a bad one."""
    monkeypatch.setenv("KRAIT_BUILD", str(checkers.build_folder()))
    monkeypatch.chdir(tmp_path)
    Path("good.wgsl").write_bytes(GOOD)
    Path("bad.wgsl").write_bytes(BAD)


def krait(*arguments, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
    return subprocess.run([checkers.built("krait"), *arguments], **options)


def succeed(*arguments, **options):
    done = krait(*arguments, **options)
    assert (done.returncode, done.stderr) == (0, b"")
    return done.stdout


def fail(*arguments, **options):
    """Returns the message, having checked that no file was made or changed."""
    before = files()
    done = krait(*arguments, **options)
    assert done.returncode == 1, done.stderr
    assert files() == before
    return done.stderr.decode()


def files():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def spirv(*flags):
    return succeed("good.wgsl", "-", "--output-kind", "spv", *flags)


def listing(*flags):
    return spirv_tools.disassemble([spirv(*flags)])[0].decode()


def test_the_example_becomes_valid_spirv():
    assert succeed(checkers.PROJECT / "examples/blur.wgsl", "blur.spv") == b""
    assert spirv_tools.validate([(Path("blur.spv").read_bytes(), False)]) == [None]


def test_each_output_is_what_the_library_gives():
    succeed("good.wgsl", "a.spv", "b.spv")
    (expected,) = driver.write([Shader(GOOD)], "spv")
    assert Path("a.spv").read_bytes() == Path("b.spv").read_bytes() == expected
    assert len(files()) == 4


def test_no_output_validates():
    assert succeed("good.wgsl") == b"Validation successful\n"
    assert krait("bad.wgsl").stdout == b""


def test_an_error_shows_its_place():
    message = fail("bad.wgsl", "out.spv")
    assert "bad.wgsl:2:13" in message
    assert "let x = missing;" in message
    assert "^" in message


def test_bulk_validation_lists_the_failures():
    succeed("--bulk-validate", "good.wgsl", "good.wgsl")
    message = fail("--bulk-validate", "bad.wgsl", "absent.wgsl", "good.wgsl")
    assert message.splitlines()[-2:] == [
        "krait: error: validation failed for 'bad.wgsl'",
        "krait: error: validation failed for 'absent.wgsl'",
    ]


def test_version_and_help():
    version = succeed("--version").decode().strip()
    assert f'KRAIT_VERSION "{version}"' in (checkers.PROJECT / "include/krait.h").read_text()
    page = succeed("-h").decode()
    assert page.startswith("Usage: krait")
    assert max(map(len, page.splitlines())) <= 100


def test_the_manual_has_every_flag():
    manual = (checkers.PROJECT / "docs/command.md").read_text()
    flags = {word for word in succeed("--help").decode().split() if word.startswith("--")}
    assert "--entry-point" in flags
    assert {flag for flag in flags if flag not in manual} == set()


# ---- Flags ----


def test_entry_point():
    assert [name for name, _ in spirv_tools.entry_points(spirv())] == ["first", "second"]
    assert spirv_tools.entry_points(spirv("--entry-point", "second")) == [("second", "vert")]
    assert "third" in fail("--entry-point=third", "good.wgsl", "out.spv")


@pytest.mark.parametrize("minor", range(7))
def test_spirv_version(minor):
    module = spirv("--spirv-version", f"1.{minor}")
    assert module[4:8] == bytes([0, minor, 1, 0])
    assert spirv_tools.validate([(module, False)]) == [None]


def test_a_glsl_output_takes_the_entry_point_of_its_stage():
    succeed("good.wgsl", "out.vert", "out.comp", "--profile", "core430")
    vertex, compute = Path("out.vert").read_text(), Path("out.comp").read_text()
    assert vertex.startswith("#version 430 core") and "gl_Position" in vertex
    assert "local_size_x" in compute
    assert "name one of 'first', 'second'" in fail("good.wgsl", "out.glsl")
    assert "no fragment entry point" in fail("good.wgsl", "out.frag")


def test_overrides():
    assert "OpConstant %uint 12345" in listing("--override", "scale=12345")
    both = spirv("--override", "scale = 5, 7=true")
    assert both == spirv("--override=scale=5.0", "--override", "7=1") != spirv("--override=scale=5")
    assert "scales" in fail("--override", "scales=1", "good.wgsl", "out.spv")


def test_binding_map():
    text = listing("--binding-map", "0:1=3:8,0:2=0:1")
    assert "DescriptorSet 3" in text
    assert "Binding 8" in text
    assert "Binding 2" not in text


def test_debug_symbols():
    assert b"good.wgsl" in spirv("-g") == spirv("--generate-debug-symbols")
    assert b"good.wgsl" not in spirv()


def test_coordinate_space():
    assert spirv("--keep-coordinate-space") != spirv()


@pytest.mark.parametrize(
    ("flags", "unchecked"),
    [
        ("--index-bounds-check-policy unchecked", "index-bounds,buffer-bounds,texture-bounds"),
        ("--buffer-bounds-check-policy Unchecked", "buffer-bounds"),
        ("--image-load-bounds-check-policy UNCHECKED", "texture_bounds"),
        (
            "--buffer-bounds-check-policy Restrict --index-bounds-check-policy Unchecked",
            "index-bounds,texture-bounds",
        ),
        ("--force-loop-bounding false", "finite-loops"),
        ("--zero-initialize-workgroup-memory none", "zeroed-workgroup"),
    ],
)
def test_nagas_switches(flags, unchecked):
    assert spirv(*flags.split()) == spirv("--unchecked", unchecked) != spirv()


def test_dialects():
    Path("extra.wgsl").write_bytes(EXTRA)
    default = krait("extra.wgsl", "a.spv", "b.spv")
    assert default.returncode == 0
    assert default.stderr.count(b"warning") == 1
    assert "error" in fail("--dialect", "webgpu", "extra.wgsl")
    succeed("--dialect", "wgpu", "extra.wgsl")


def test_missing_features():
    Path("half.wgsl").write_text("enable f16;")
    succeed("--missing-features", "subgroups", "half.wgsl")
    assert "f16" in fail("--missing-features", "subgroups,f16", "half.wgsl")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("", "no input"),
        ("--output-folder out", "no input"),
        ("--entrypoint first good.wgsl", "did you mean --entry-point?"),
        ("--spirv 1.3 good.wgsl", "did you mean --spirv-version?"),
        ("-gx good.wgsl", "unknown flag '-gx'"),
        ("good.wgsl --entry-point", "needs a value"),
        ("--version=2", "takes no value"),
        ("--dialect chrome good.wgsl", "native, webgpu or wgpu, not 'chrome'"),
        ("--spirv-version 0.9 good.wgsl", "not '0.9'"),
        ("--override scale good.wgsl", "NAME=VALUE"),
        ("--override scale=2x good.wgsl", "not '2x'"),
        ("--binding-map 0:1 good.wgsl", "GROUP:BINDING=GROUP:BINDING"),
        ("--binding-map 0:1=0:4294967296 good.wgsl", "GROUP:BINDING=GROUP:BINDING"),
        ("--missing-features f17 good.wgsl", "'f17'"),
        ("--input-kind metal good.wgsl", "not 'metal'"),
        ("good.wgsl out.xyz", "language of the output 'out.xyz'"),
        ("good.wgsl -", "--output-kind"),
        ("- out.spv", "--input-kind"),
    ],
)
def test_a_wrong_call_names_the_cause(arguments, cause):
    assert cause in fail(*arguments.split(), input=b"")


# ---- Messages ----


def test_json_gathers_every_file():
    done = krait("--format", "json", "--bulk-validate", "bad.wgsl", "good.wgsl", "bad.wgsl")
    report = json.loads(done.stdout)
    assert (done.returncode, done.stderr, report["ok"]) == (1, b"", False)
    places = [(item["file_name"], item["line"], item["column"]) for item in report["diagnostics"]]
    assert places == [("bad.wgsl", 2, 13)] * 2


def test_json_leaves_standard_output_to_a_shader():
    reflection = json.loads(succeed("--output-kind=json", "good.wgsl", "-"))
    report = json.loads(succeed("--format=json", "good.wgsl"))
    assert report == {"ok": True, "diagnostics": [], "reflection": reflection}
    done = krait("--format=json", "--output-kind=spv", "good.wgsl", "-")
    assert (done.stdout, json.loads(done.stderr)["reflection"]["target"]) == (spirv(), "spirv")


@pytest.mark.parametrize(
    ("flags", "no_color", "colored"),
    [
        ([], "", True),
        ([], "1", False),
        (["--color=never"], "", False),
        (["--color=always"], "1", True),
    ],
)
def test_color_on_a_terminal(flags, no_color, colored):
    ours, theirs = pty.openpty()
    environment = os.environ | {"TERM": "xterm", "NO_COLOR": no_color}
    krait("bad.wgsl", *flags, stderr=theirs, env=environment)
    assert (b"\x1b[" in os.read(ours, 4096)) == colored
    os.close(ours)
    os.close(theirs)


def test_no_escape_sequence_reaches_a_pipe():
    Path("\x1b[2J.wgsl").write_bytes(BAD.replace(b";", b"; // \x1b[2J"))
    assert "\x1b" not in fail("--bulk-validate", "\x1b[2J.wgsl", "absent\x1b[2J.wgsl")


# ---- Files ----


def test_standard_input():
    assert succeed("--input-kind=wgsl", "--output-kind=spv", "-", "-", input=GOOD) == spirv()
    succeed("--stdin-file-path", "piped.wgsl", "out.spv", input=GOOD)
    assert Path("out.spv").read_bytes() == spirv()
    assert "piped.wgsl:2:13" in fail("--stdin-file-path", "piped.wgsl", input=BAD)


GLSL = b"""#version 450
#define TWICE(x) \\
    ((x) * 2u) // A comment.
layout(binding = 0) buffer Data { uint data[]; };
void main() { data[0] = TWICE(data[1]); }
"""
SAVINGS = {
    "marked": lambda text, _: b"\xef\xbb\xbf" + text,
    "windows": lambda text, _: text.replace(b"\n", b"\r\n"),
    "old mac": lambda text, _: text.replace(b"\n", b"\r"),
    "TABS": lambda text, _: text.replace(b" ", b"\t").strip(),
    "-résumé": lambda text, comment: f"{comment} ünïcödé 🐍\n".encode() + text,
    "long": lambda text, _: b" " * 300_000 + text,
}


def source_in(kind):
    if kind == "spvasm":
        return succeed("good.wgsl", "-", "--output-kind=spvasm")
    return GLSL if kind == "comp" else b"// A comment." + GOOD


@pytest.mark.parametrize("kind", ["wgsl", "comp", "spvasm"])
@pytest.mark.parametrize("saving", SAVINGS)
def test_a_file_as_people_save_it(saving, kind):
    name = f"{saving}.{kind.upper() if saving.isupper() else kind}"
    Path(f"clean.{kind}").write_bytes(source_in(kind))
    Path(name).write_bytes(SAVINGS[saving](source_in(kind), ";" if kind == "spvasm" else "//"))
    succeed("--", name, "OUT.SPV")
    assert Path("OUT.SPV").read_bytes() == succeed(f"clean.{kind}", "-", "--output-kind=spv")


@pytest.mark.parametrize("kind", ["wgsl", "comp", "spvasm"])
def test_a_file_of_another_language_is_recognised(kind):
    for extension in {"wgsl", "comp", "spvasm", "spv"} - {kind}:
        Path(f"other.{extension}").write_bytes(source_in(kind))
        assert re.search(f"looks like .*--input-kind .*{kind}", fail(f"other.{extension}"))
    Path(f"wrong.{kind}").write_bytes(source_in(kind) + b"?")
    assert "looks like" not in fail(f"wrong.{kind}")


def test_an_input_that_is_no_shader_names_the_cause():
    Path("folder.wgsl").mkdir()
    Path("wide.wgsl").write_text(GOOD.decode(), "utf-16")
    Path("latin.wgsl").write_text("const é = 1;", "latin-1")
    Path("binary.wgsl").write_bytes(spirv())
    Path("loop.wgsl").symlink_to("loop.wgsl")
    assert "cannot read 'loop.wgsl': Too many levels" in fail("loop.wgsl")
    assert "it is a folder" in fail("folder.wgsl")
    assert "'absent.wgsl': No such file" in fail("absent.wgsl")
    assert "UTF-16" in fail("wide.wgsl")
    assert "UTF-8" in fail("latin.wgsl")
    assert "holds SPIR-V" in fail("binary.wgsl")


def test_a_bad_shader_damages_nothing():
    Path("old.spv").write_bytes(b"old")
    assert "missing" in fail("bad.wgsl", "old.spv", "new.spv", "bad.wgsl")


@pytest.mark.parametrize(
    ("output", "cause"),
    [
        ("absent/out.spv", "No such file"),
        ("good.wgsl/out.spv", "Not a directory"),
        ("folder.spv", "it is a folder"),
        ("/dev/full", "No space left"),
    ],
)
def test_one_unwritable_output_stops_them_all(output, cause):
    Path("old.spv").write_bytes(b"old")
    Path("folder.spv").mkdir()
    message = fail("--output-kind=spv", "good.wgsl", "old.spv", "new.spv", output)
    assert f"cannot write '{output}': {cause}" in message


def test_a_write_that_stops_half_way_damages_nothing():
    Path("old.spv").write_bytes(b"old")

    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

    assert "too large" in fail("good.wgsl", "old.spv", preexec_fn=limit_file_size)


def test_a_full_standard_output_is_an_error():
    with open("/dev/full", "wb") as full:
        assert "No space left" in fail("good.wgsl", stdout=full)
        assert "No space left" in fail("--output-kind=spv", "good.wgsl", "-", stdout=full)


def test_an_output_keeps_its_link_and_its_permissions():
    Path("real.spv").touch(0o600)
    Path("link.spv").symlink_to("real.spv")
    succeed("good.wgsl", "link.spv")
    assert Path("link.spv").is_symlink()
    assert Path("real.spv").read_bytes() == spirv()
    assert stat.S_IMODE(Path("real.spv").stat().st_mode) == 0o600


# ---- Options in JSON ----


def test_a_config_is_the_same_as_its_flags():
    config = {
        "$schema": "krait.schema.json",
        "entryPoint": "first",
        "override": {"scale": 5, "7": True},
        "binding_map": ["0:1=2:3"],
        "spirv-version": 1.3,
        "generateDebugSymbols": True,
        "keepCoordinateSpace": False,
    }
    wanted = spirv(
        *["--entry-point", "first", "--override", "scale=5,7=true", "--binding-map", "0:1=2:3"],
        *["--spirv-version", "1.3", "-g"],
    )
    assert wanted != spirv()
    assert spirv("--config-json", json.dumps(config, separators=(",", ":"))) == wanted
    Path("options.json").write_text(json.dumps(config, indent=2), "utf-8-sig", newline="\r\n")
    assert spirv("--config", "options.json") == wanted


def test_a_config_keeps_commas_and_unicode():
    Path("a.comp").write_text("#version 450\nconst ivec2 v = ivec2(PAIR);\nvoid main() {}")
    succeed("a.comp", "--config-json", '{"defines": {"PAIR": "1, 2"}}')
    Path("a.wgsl").write_text("@compute @workgroup_size(1) fn é中𐐀() {}")
    succeed("a.wgsl", "--config-json", json.dumps({"entryPoint": "é中𐐀"}))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[]", ":1: expected a JSON object"),
        ('{\n"minify": true,\n}', ":3: expected a string"),
        ('{"minify": 1}', "--minify takes true or false"),
        ('{"entryPont": "a"}', "unknown option 'entryPont'; did you mean entry-point?"),
        ('{"entryPoint": null}', "expected a string, a number, true or false"),
        ('{"entryPoint": "\\ud800"}', "expected a valid escape"),
        ('{"entryPoint": "a', "expected the end of the string"),
        ('{"config": "a.json"}', "unknown option 'config'"),
        ("{} {}", "expected nothing after the object"),
    ],
)
def test_a_wrong_config_names_the_cause(text, cause):
    assert cause in fail("good.wgsl", "--config-json", text)


def test_the_schema_has_what_a_config_takes():
    properties = json.loads(succeed("--print-config-schema"))["properties"]
    assert {"entry-point", "override", "minify"} <= set(properties)
    assert "config" not in properties


# ---- Batches ----


def test_a_folder_gets_every_shader_that_is_right():
    names = [f"{index}.wgsl" for index in range(40)]
    for index, name in enumerate(names):
        Path(name).write_bytes(BAD if index % 10 == 3 else GOOD)
    flags = ["--output-folder", "out", "--output-kind", "spv"]
    done = krait(*flags, "-j4", *names)
    assert done.returncode == 1
    assert done.stderr == krait(*flags, "-j1", *names).stderr
    assert done.stderr.count(b"translation failed for") == 4
    written = {path.name: path.read_bytes() for path in Path("out").iterdir()}
    assert written == {f"{name}.spv": spirv() for name in names if not name.endswith("3.wgsl")}


def test_two_inputs_cannot_share_an_output():
    Path("other").mkdir()
    Path("other/good.wgsl").write_bytes(GOOD)
    message = fail("--output-folder=out", "--output-kind=spv", "good.wgsl", "other/good.wgsl")
    assert "would both be written to 'out/good.wgsl.spv'" in message


# ---- Other programs ----
