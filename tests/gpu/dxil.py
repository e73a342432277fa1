"""Runs one invocation of DXC's output on the processor.

DXIL is LLVM's IR, so Clang compiles it. Its operations are calls, which programs/dxil/ answers.
"""

import re
import struct
import subprocess
import tempfile
from collections.abc import Sequence
from io import BytesIO
from pathlib import Path

from harness import checkers

from . import direct3d
from .job import Buffer, Result, Slot
from .runner import JobError

COMPILER = "clang-19"
SECONDS_FOR_A_RUN = 20
MOST_WORDS = 16

OPERATION = re.compile(r"(?m)^declare (\S+) (@dx\.op\.[\w.]+)\((.*)\).*$")
REGISTER = re.compile(r"(?m)^; .* (T|U|CB)(\d+) +[a-z]+(\d+)(?:,space(\d+))? +1$")
HANDLE = re.compile(r"(@dx\.op\.createHandle\(i32 57, i8 (\d), i32 (\d+), i32 )\d+")
CLASSES = ("T", "U", "CB")
UNSUPPORTED = re.compile(r"@dx\.op\.\w+\.(?:[if]64|i16)|NumThreads=(?!\(1,1,1\))")
GROUPSHARED = re.compile(
    r"(?m)= (?:external )?(addrspace\(3\) global .*?)(?: undef| zeroinitializer)?(, align \d+)$"
)
# The operations' attributes would let Clang drop what our stand-ins do.
ONLY_FOR_DXIL = re.compile(r"(?m)^(target|attributes|!).*$|, ![\w.]+ !\d+| #\d+")


def _word(name: str, index: int) -> str:
    return f"getelementptr (i32, ptr @{name}, i32 {index})"


def _define_operation(declaration: re.Match[str]) -> str:
    """Passes each operand as a word, and takes each field of the result from one."""
    result, name, operands = declaration.groups()
    size = 2 if name.endswith(".f16") else 4
    parameters = [f"{kind} %a{i}" for i, kind in enumerate(operands.split(", "))]
    lines = [f"store [{MOST_WORDS} x i32] zeroinitializer, ptr @operands"]
    lines += [f"store {one}, ptr {_word('operands', i)}" for i, one in enumerate(parameters)]
    lines.append(f"call void @run_operation(ptr @operands, ptr @results, i32 {size})")
    if result == "void":
        lines.append("ret void")
    else:
        lines += [f"%result = load {result}, ptr @results", f"ret {result} %result"]
    return "\n".join([f"define {result} {name}({', '.join(parameters)}) {{", *lines, "}"])


def _bind_buffers(assembly: str, slots: Sequence[Slot]) -> str:
    """Makes each handle the index of its buffer. A slot is a space and a register."""
    ranges = {
        (kind, number): (int(space or 0), int(register))
        for kind, number, register, space in REGISTER.findall(assembly)
    }

    def bind(handle: re.Match[str]) -> str:
        slot = ranges.get((CLASSES[int(handle[2]) % len(CLASSES)], handle[3]))
        if slot not in slots:
            raise JobError("unsupported: a resource that is not one of the buffers")
        return f"{handle[1]}{slots.index(slot)}"

    return HANDLE.sub(bind, assembly)


def _for_processor(assembly: str, entry: str) -> str:
    text = assembly.replace("Handle = type { i8* }", "Handle = type { i32 }")
    text = OPERATION.sub(_define_operation, text)
    text = GROUPSHARED.sub(
        r'= private \1 undef, section "groupshared"\2', ONLY_FOR_DXIL.sub("", text)
    )
    words = [f"@{name} = global [{MOST_WORDS} x i32] undef" for name in ("operands", "results")]
    text = text.replace(f"void @{entry}()", "void @run_shader()")
    return "\n".join([text, *words, "declare void @run_operation(ptr, ptr, i32)"])


def _call(command: Sequence[str | Path], given: bytes) -> bytes:
    try:
        done = subprocess.run(
            command, input=given, capture_output=True, timeout=SECONDS_FOR_A_RUN, check=False
        )
    except subprocess.TimeoutExpired as error:
        raise JobError(f"no result after {SECONDS_FOR_A_RUN} s") from error
    if done.returncode:
        raise JobError(done.stderr.decode() or f"it ended with status {done.returncode}")
    return done.stdout


def run(dxil: bytes, entry: str, buffers: Sequence[Buffer]) -> Result:
    """Raises JobError, whose message starts with "unsupported" for what this cannot run."""
    assembly = direct3d.to_assembly(dxil)
    if UNSUPPORTED.search(assembly):
        raise JobError("unsupported: several invocations, or numbers that only wgpu has")
    sources = sorted((checkers.PROJECT / "tests/programs/dxil").glob("*.[ch]"))
    operations = checkers.compile_tool("dxil.o", sources, ["-r"], COMPILER)
    text = _for_processor(_bind_buffers(assembly, [one.slot for one in buffers]), entry)
    given = b"".join(struct.pack("<I", len(buffer.data)) + buffer.data for buffer in buffers)
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder, "shader")
        flags = ["-w", "-o", str(program), str(operations), "-x", "ir", "-", "-lm"]
        _call([checkers.program(COMPILER), *flags], text.encode())
        output = BytesIO(_call([program], given))
    return Result({one.slot: output.read(len(one.data)) for one in buffers}, {}, guards_intact=True)
