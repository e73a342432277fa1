//# accept a print keeps its format and its vectors
//# spirv-has: NonSemantic.DebugPrintf
//# spirv-has: at %.1v2f, \"%v3u\" 100%%
//# msl-has: log("at %.1f, %.1f, \"%u, %u, %u\" 100%%\011AB\012"
//# targets: spirv msl
#version 460
#extension GL_EXT_debug_printf : require
void main() { debugPrintfEXT("at %.1v2f, \"%v3u\" 100%%\t\x41\102\n", vec2(1, 2), gl_WorkGroupID); }
