"""Names, file names and comments stay text: no output has other tokens for what they hold."""

import json
import os
import re
import subprocess
from pathlib import Path

import pytest

from harness import checkers, driver
from harness.inputs.spirv_body import whole_module
from harness.model import Shader

PLAIN = b"plain"
PAYLOADS = {
    "quote": b'a"; int b = 1; "',
    "backslash": b"a\\",
    "escaped quote": b'a\\"; b',
    "line": b"a\n#define b 1\n",
    "return": b"a\r#error b\r",
    "comment": b"a*/ b /*",
    "spliced comment": b"a*\\\n/ b",
    "trigraph": b'a??/"; b ??/',
    "code": b"a[1]; } b(c) { // <d|e>",
    "format": b"%s%n$0$T",
    "escape": b"a\x1b[2J\x07\x08\x7f",
    "wide controls": "a\u009b2J\u0085b\u2028c".encode(),
    "broken bytes": b"a\x9b\xff\xc3",
}
NOT_TEXT = ["escape", "wide controls", "broken bytes", "return"]

TEXTS = ("wgsl", "metal", "hlsl", "glsl", "json", "h", "ron", "dot", "spvasm")
TOKEN = re.compile(
    r'(?P<blank>//[^\r\n]*|/\*.*?\*/|\s)|(?P<text>"(?:\\.|[^"\\\r\n])*")|(?P<word>\w+)|.', re.DOTALL
)
ASSEMBLY_TOKEN = re.compile(
    r'(?P<blank>;[^\n]*|\s)|(?P<text>"(?:\\.|[^"\\])*")|(?P<word>\w+)|.', re.DOTALL
)
CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def tokens(output, kind):
    """The kinds of its tokens. Neighbouring strings count as one."""
    text = output.decode()
    if kind in ("metal", "hlsl", "glsl", "h"):
        text = text.replace("??/", "\\").replace("\\\n", "")
    found = (ASSEMBLY_TOKEN if kind == "spvasm" else TOKEN).finditer(text)
    kinds = " ".join(token.lastgroup or token[0] for token in found if token.lastgroup != "blank")
    return re.sub(r"(text )+", "text ", kinds)


def with_names(text):
    quoted = '"{}"'.format(re.sub(r'["\\]', r"\\\g<0>", text.decode(errors="surrogateescape")))
    names = "".join(f"OpName %{id} NAME\n" for id in ("result", "Result", "special", "sum", "f"))
    module = whole_module(
        f"{names}OpMemberName %Result 0 NAME\n%file = OpString NAME\nOpDecorate %special SpecId 1\n"
        "%special = OpSpecConstant %uint 1\n; main\nOpLine %file 1 1\n"
        "%sum = OpIAdd %uint %one %special\nOpStore %out0 %sum\nOpStore %out1 %sum\n"
        "%done = OpFunctionCall %void %f\n; functions\n"
        "%f = OpFunction %void None %action\n%in = OpLabel\nOpReturn\nOpFunctionEnd"
    )
    source = module.replace('"main"', "NAME").replace("NAME", quoted)
    return Shader(source.encode(errors="surrogateescape"), "spvasm")


def with_comments(text):
    """In a line of its own, since a line break would end it."""
    lines = b"".join(
        b"/// " + line + b"\n" for line in re.split(rb"[\r\n]|\xc2\x85|\xe2\x80\xa8", text)
    )
    source = b"""DOC struct Data { DOC count: u32 }
        DOC @group(0) @binding(0) var<storage, read_write> data: Data;
        DOC const limit = 3u;
        DOC @compute @workgroup_size(1) fn main() { data.count = limit; }"""
    return Shader(source.replace(b"DOC", lines.decode(errors="ignore").encode()))


def with_file_name(text):
    return with_comments(PLAIN).with_flags(f"--stdin-file-path={os.fsdecode(text)}.wgsl")


def with_line_directive(text):
    name = re.sub(rb'["\r\n]', b"", text).rstrip(b"\\").decode(errors="ignore").encode()
    source = b"""#version 450
        #extension GL_GOOGLE_cpp_style_line_directive : enable
        layout(binding = 0) buffer Data { uint count; };
        #line 7 "NAME"
        void main() { count++; }"""
    return Shader(source.replace(b"NAME", name), "comp")


@pytest.mark.parametrize(
    "carrier", [with_names, with_comments, with_file_name, with_line_directive]
)
@pytest.mark.parametrize("kind", TEXTS)
def test_an_output_has_the_same_tokens(kind, carrier):
    shaders = [carrier(text).with_flags("-g") for text in (PLAIN, *PAYLOADS.values())]
    plain, *outputs = driver.write(shaders, kind)
    for name, output in zip(PAYLOADS, outputs, strict=True):
        if (kind, carrier) == ("spvasm", with_names) and name in NOT_TEXT:
            assert "an entry point's name has a control character" in output.message
            continue
        assert isinstance(output, bytes), (name, output)
        assert tokens(output, kind) == tokens(plain, kind), name
        assert not CONTROL.search(output.decode().replace("\r\n", "")), name
        if kind == "json":
            json.loads(output)


def krait(*arguments):
    return subprocess.run([checkers.built("krait"), *arguments], capture_output=True)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("KRAIT_BUILD", str(checkers.build_folder()))
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("format", ["text", "json"])
@pytest.mark.parametrize("payload", NOT_TEXT)
def test_no_control_character_reaches_a_terminal(folder, payload, format):
    text = PAYLOADS[payload]
    sources = {
        os.fsdecode(text) + ".wgsl": b"fn f() { missing(); }",
        "comment.wgsl": b"fn f() { /* " + text + b" */ missing(); }",
        "token.wgsl": b"fn " + text + b"?",
        "error.comp": b"#error " + text,
        "include.comp": b'#include "' + text + b'"',
        "line.comp": with_line_directive(text).source + b"?",
        "entries.spvasm": with_names(text).source,
    }
    for name, source in sources.items():
        Path(name).write_bytes(source)
    calls = [
        [name, "out.spv", "--entry-point=absent"] for name in [*sources, b"no" + text + b".wgsl"]
    ]
    calls += [["--bulk-validate", *sources], [b"--" + text]]
    for arguments in calls:
        done = krait(f"--format={format}", *arguments)
        assert done.returncode == 1
        assert not CONTROL.search((done.stdout + done.stderr).decode()), arguments


def write_depfile(folder):
    Path("a.comp").write_text('#version 450\n#include "part.h"\nvoid main() {}')
    Path(folder).mkdir()
    Path(folder, "part.h").touch()
    return krait("a.comp", "a.spv", "-I", folder, "--depfile", "a.d")


@pytest.mark.parametrize("name", ["a b", "a$(info b)", "a#b", "a:b", "a%b", "a*", "a(b)", "é\\b"])
def test_make_finds_in_a_depfile_only_the_files_that_were_read(folder, name):
    assert write_depfile(name).returncode == 0
    Path("Makefile").write_text("a.spv:\n\t$(info $^)\ninclude a.d\n")
    made = subprocess.run(["make", "--silent", "--always-make"], capture_output=True, text=True)
    assert made.stdout == f"a.comp {name}/part.h\n", made.stderr


@pytest.mark.parametrize("name", ["a;echo b", "a=b", "a|b", "a\tb", "a\\ b", "a\nb:"])
def test_a_path_that_make_would_misread_is_refused(folder, name):
    assert b"in a depfile" in write_depfile(name).stderr
    assert not Path("a.d").exists() and not Path("a.spv").exists()
