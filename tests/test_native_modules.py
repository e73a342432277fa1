"""The rules for a whole SPIR-V module with meshes, atomics or prints, each broken once.

A sound shader is changed in one place, so the message can only come from that change.
"""

import pytest

from harness import driver
from harness.model import Shader

TYPES = """%void = OpTypeVoid
%signature = OpTypeFunction %void
%u32 = OpTypeInt 32 0
%f32 = OpTypeFloat 32
%u0 = OpConstant %u32 0
%u1 = OpConstant %u32 1
%u2 = OpConstant %u32 2
%u3 = OpConstant %u32 3
%u8 = OpConstant %u32 8
%half = OpConstant %f32 0.5
%vec4 = OpTypeVector %f32 4
"""
MAIN = "%main = OpFunction %void None %signature\n%start = OpLabel\n"
END = "OpReturn\nOpFunctionEnd\n"

MESH = f"""OpCapability MeshShadingEXT
OpMemoryModel Logical GLSL450
OpEntryPoint MeshEXT %main "main" %colours
OpExecutionMode %main LocalSize 1 1 1
OpExecutionMode %main OutputVertices 3
OpExecutionMode %main OutputPrimitivesEXT 1
OpExecutionMode %main OutputTrianglesEXT
; entry points
OpDecorate %colours Location 0
OpDecorate %lone Location 1
{TYPES}%Colours = OpTypeArray %vec4 %u3
%none = OpConstantNull %Colours
%grey = OpConstantComposite %vec4 %half %half %half %half
%to_colours = OpTypePointer Output %Colours
%to_colour = OpTypePointer Output %vec4
%colours = OpVariable %to_colours Output
%lone = OpVariable %to_colour Output
{MAIN}%colour = OpAccessChain %to_colour %colours %u0
OpStore %colour %grey
{END}"""

COMPUTE = f"""OpCapability Shader
OpCapability PhysicalStorageBufferAddresses
%prints = OpExtInstImport "NonSemantic.DebugPrintf"
OpMemoryModel PhysicalStorageBuffer64 GLSL450
OpEntryPoint GLCompute %main "main" %index
OpExecutionMode %main LocalSize 1 1 1
%format = OpString "%u"
OpDecorate %index BuiltIn LocalInvocationIndex
OpDecorate %Block Block
OpMemberDecorate %Block 0 Offset 0
OpMemberDecorate %Block 1 Offset 4
OpDecorate %Far Block
OpMemberDecorate %Far 0 Offset 0
OpDecorate %buffer DescriptorSet 0
OpDecorate %buffer Binding 0
; decorations
{TYPES}%Block = OpTypeStruct %u32 %f32
%Far = OpTypeStruct %u32
%uvec2 = OpTypeVector %u32 2
%address = OpConstantComposite %uvec2 %u8 %u0
%to_block = OpTypePointer StorageBuffer %Block
%to_word = OpTypePointer StorageBuffer %u32
%to_real = OpTypePointer StorageBuffer %f32
%to_own = OpTypePointer Private %u32
%to_far = OpTypePointer PhysicalStorageBuffer %Far
%buffer = OpVariable %to_block StorageBuffer
%own = OpVariable %to_own Private
%to_index = OpTypePointer Input %u32
%index = OpVariable %to_index Input
{MAIN}%word = OpAccessChain %to_word %buffer %u0
%real = OpAccessChain %to_real %buffer %u1
%old = OpAtomicIIncrement %u32 %word %u1 %u0
%number = OpLoad %u32 %index
%printed = OpExtInst %void %prints 1 %format %number
%far = OpBitcast %to_far %address
%whole = OpLoad %Far %far Aligned 4
{END}"""

SOUND = {
    "mesh": Shader(MESH.encode(), "spvasm", ("--output-kind=wgsl", "--dialect=wgpu")),
    "compute": Shader(COMPUTE.encode(), "spvasm"),
}

SECOND_MESH = """OpEntryPoint MeshEXT %main "again" %colours"""

# By sound shader: what to replace, with what, and part of the message.
RULES = {
    "mesh": [
        ("OutputVertices 3", "OutputVertices 0", "a mesh's size is out of range"),
        ("OpExecutionMode %main OutputTrianglesEXT", "", "needs a topology"),
        ("%to_colours Output", "%to_colours Output %none", "an initial value for a mesh"),
        ("OpTypeArray %vec4 %u3", "OpTypeArray %vec4 %u2", "must be the mesh shader's most"),
        ("OpStore %colour %grey", "OpStore %colours %none", "one element at a time"),
        ('"main" %colours', '"main" %colours %lone', "an element for each vertex or primitive"),
        ("; entry points", SECOND_MESH, "two mesh shaders share this output"),
    ],
    "compute": [
        ("%prints 1", "%prints 2", "this is not a DebugPrintf"),
        ("BuiltIn LocalInvocationIndex", "PerPrimitiveEXT", "is for a primitive"),
        ("%u32 %word", "%f32 %real", "this atomic needs an integer"),
        ("%u32 %word", "%u32 %own", "memory that invocations share"),
        ("; decorations", "OpDecorate %buffer NonWritable", "memory that is read-only"),
        ("; decorations", "OpMemberDecorate %Far 0 Coherent", "behind a buffer address"),
        ("Aligned 4", "Volatile|Aligned 4", "behind a buffer address"),
    ],
}


def messages(shaders):
    return [result.message for result in driver.translate(shaders)]


@pytest.mark.parametrize("name", SOUND)
def test_the_sound_shader_draws_no_message(name):
    assert messages([SOUND[name]]) == [""]


@pytest.mark.parametrize("name", RULES)
def test_each_change_breaks_its_rule(name):
    sound = SOUND[name]
    broken = [
        sound._replace(source=sound.source.replace(old.encode(), new.encode(), 1))
        for old, new, _ in RULES[name]
    ]
    drawn = zip(RULES[name], messages(broken), strict=True)
    assert [(rule, message) for rule, message in drawn if rule[2] not in message] == []
