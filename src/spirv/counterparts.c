#include "spirv/counterparts.h"

#include "spirv/generated/constants.h"

// clang-format off
static const SpirvBuiltin spirv_builtins[BUILTIN_COUNT] = {
    [BUILTIN_VERTEX_INDEX] =           {SpvBuiltInVertexIndex},
    [BUILTIN_INSTANCE_INDEX] =         {SpvBuiltInInstanceIndex},
    [BUILTIN_POSITION] =               {SpvBuiltInFragCoord},
    [BUILTIN_CLIP_DISTANCES] =         {SpvBuiltInClipDistance, SpvCapabilityClipDistance},
    [BUILTIN_FRONT_FACING] =           {SpvBuiltInFrontFacing},
    [BUILTIN_FRAG_DEPTH] =             {SpvBuiltInFragDepth},
    [BUILTIN_PRIMITIVE_INDEX] =        {SpvBuiltInPrimitiveId, SpvCapabilityGeometry},
    [BUILTIN_SAMPLE_INDEX] =           {SpvBuiltInSampleId, SpvCapabilitySampleRateShading},
    [BUILTIN_SAMPLE_MASK] =            {SpvBuiltInSampleMask},
    [BUILTIN_LOCAL_INVOCATION_ID] =    {SpvBuiltInLocalInvocationId},
    [BUILTIN_LOCAL_INVOCATION_INDEX] = {SpvBuiltInLocalInvocationIndex},
    [BUILTIN_GLOBAL_INVOCATION_ID] =   {SpvBuiltInGlobalInvocationId},
    [BUILTIN_WORKGROUP_ID] =           {SpvBuiltInWorkgroupId},
    [BUILTIN_NUM_WORKGROUPS] =         {SpvBuiltInNumWorkgroups},
    [BUILTIN_SUBGROUP_INVOCATION_ID] = {SpvBuiltInSubgroupLocalInvocationId, SpvCapabilityGroupNonUniform},
    [BUILTIN_SUBGROUP_SIZE] =          {SpvBuiltInSubgroupSize, SpvCapabilityGroupNonUniform},
    [BUILTIN_SUBGROUP_ID] =            {SpvBuiltInSubgroupId, SpvCapabilityGroupNonUniform},
    [BUILTIN_NUM_SUBGROUPS] =          {SpvBuiltInNumSubgroups, SpvCapabilityGroupNonUniform},
    [BUILTIN_POINT_SIZE] =             {SpvBuiltInPointSize},
    [BUILTIN_POINT_COORD] =            {SpvBuiltInPointCoord},
    [BUILTIN_CULL_DISTANCES] =         {SpvBuiltInCullDistance, SpvCapabilityCullDistance},
    [BUILTIN_LAYER] =                  {SpvBuiltInLayer, SpvCapabilityGeometry},
    [BUILTIN_VIEWPORT_INDEX] =         {SpvBuiltInViewportIndex, SpvCapabilityMultiViewport},
    [BUILTIN_VIEW_INDEX] =             {SpvBuiltInViewIndex, SpvCapabilityMultiView},
    [BUILTIN_BASE_VERTEX] =            {SpvBuiltInBaseVertex, SpvCapabilityDrawParameters},
    [BUILTIN_BASE_INSTANCE] =          {SpvBuiltInBaseInstance, SpvCapabilityDrawParameters},
    [BUILTIN_DRAW_INDEX] =             {SpvBuiltInDrawIndex, SpvCapabilityDrawParameters},
    [BUILTIN_SAMPLE_POSITION] =        {SpvBuiltInSamplePosition, SpvCapabilitySampleRateShading},
    [BUILTIN_HELPER_INVOCATION] =      {SpvBuiltInHelperInvocation},
    [BUILTIN_BARYCENTRIC] =            {SpvBuiltInBaryCoordKHR, SpvCapabilityFragmentBarycentricKHR},
    [BUILTIN_BARYCENTRIC_LINEAR] =     {SpvBuiltInBaryCoordNoPerspKHR, SpvCapabilityFragmentBarycentricKHR},
    [BUILTIN_SHADING_RATE] =           {SpvBuiltInShadingRateKHR, SpvCapabilityFragmentShadingRateKHR},
    [BUILTIN_POINT_INDEX] =            {SpvBuiltInPrimitivePointIndicesEXT},
    [BUILTIN_LINE_INDICES] =           {SpvBuiltInPrimitiveLineIndicesEXT},
    [BUILTIN_TRIANGLE_INDICES] =       {SpvBuiltInPrimitiveTriangleIndicesEXT},
    [BUILTIN_CULL_PRIMITIVE] =         {SpvBuiltInCullPrimitiveEXT},
    [BUILTIN_RAY_INVOCATION_ID] =      {SpvBuiltInLaunchIdKHR},
    [BUILTIN_NUM_RAY_INVOCATIONS] =    {SpvBuiltInLaunchSizeKHR},
    [BUILTIN_WORLD_RAY_ORIGIN] =       {SpvBuiltInWorldRayOriginKHR},
    [BUILTIN_WORLD_RAY_DIRECTION] =    {SpvBuiltInWorldRayDirectionKHR},
    [BUILTIN_RAY_T_MIN] =              {SpvBuiltInRayTminKHR},
    [BUILTIN_RAY_T_CURRENT_MAX] =      {SpvBuiltInRayTmaxKHR},
    [BUILTIN_OBJECT_RAY_ORIGIN] =      {SpvBuiltInObjectRayOriginKHR},
    [BUILTIN_OBJECT_RAY_DIRECTION] =   {SpvBuiltInObjectRayDirectionKHR},
    [BUILTIN_OBJECT_TO_WORLD] =        {SpvBuiltInObjectToWorldKHR},
    [BUILTIN_WORLD_TO_OBJECT] =        {SpvBuiltInWorldToObjectKHR},
    [BUILTIN_INSTANCE_CUSTOM_DATA] =   {SpvBuiltInInstanceCustomIndexKHR},
    [BUILTIN_GEOMETRY_INDEX] =         {SpvBuiltInRayGeometryIndexKHR},
    [BUILTIN_HIT_KIND] =               {SpvBuiltInHitKindKHR},
    [BUILTIN_RAY_FLAGS] =              {SpvBuiltInIncomingRayFlagsKHR},
    [BUILTIN_HIT_VERTICES] =           {SpvBuiltInHitTriangleVertexPositionsKHR, SpvCapabilityRayTracingPositionFetchKHR},
};
// clang-format on

// The table is for inputs, and some outputs differ.
SpirvBuiltin spirv_builtin(Builtin builtin, Space space) {
    SpirvBuiltin row = spirv_builtins[builtin];
    if (space == SPACE_INPUT)
        return row;
    if (builtin == BUILTIN_POSITION)
        row.builtin = SpvBuiltInPosition;
    else if (builtin == BUILTIN_SHADING_RATE)
        row.builtin = SpvBuiltInPrimitiveShadingRateKHR;
    else if (builtin == BUILTIN_LAYER || builtin == BUILTIN_VIEWPORT_INDEX)
        row.capability = SpvCapabilityShaderViewportIndexLayerEXT;
    return row;
}

// Position is zero, which is also what the table has for a builtin that SPIR-V lacks.
Builtin builtin_from_spirv(uint32_t number, Space space) {
    number = number == SpvBuiltInInstanceId ? SpvBuiltInInstanceIndex : number; // Of a hit.
    for (Builtin builtin = 1; builtin < BUILTIN_COUNT; builtin++)
        if (spirv_builtin(builtin, space).builtin == number &&
            (number || builtin == BUILTIN_POSITION))
            return builtin;
    return BUILTIN_NONE;
}

const uint16_t query_field_opcodes[QUERY_FIELD_COUNT] = {
    [HIT_KIND] = SpvOpRayQueryGetIntersectionTypeKHR,
    [HIT_T] = SpvOpRayQueryGetIntersectionTKHR,
    [HIT_INSTANCE_CUSTOM_DATA] = SpvOpRayQueryGetIntersectionInstanceCustomIndexKHR,
    [HIT_INSTANCE_INDEX] = SpvOpRayQueryGetIntersectionInstanceIdKHR,
    [HIT_RECORD_OFFSET] = SpvOpRayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR,
    [HIT_GEOMETRY_INDEX] = SpvOpRayQueryGetIntersectionGeometryIndexKHR,
    [HIT_PRIMITIVE_INDEX] = SpvOpRayQueryGetIntersectionPrimitiveIndexKHR,
    [HIT_BARYCENTRICS] = SpvOpRayQueryGetIntersectionBarycentricsKHR,
    [HIT_FRONT_FACE] = SpvOpRayQueryGetIntersectionFrontFaceKHR,
    [HIT_OBJECT_TO_WORLD] = SpvOpRayQueryGetIntersectionObjectToWorldKHR,
    [HIT_WORLD_TO_OBJECT] = SpvOpRayQueryGetIntersectionWorldToObjectKHR,
    [FIELD_OBJECT_ORIGIN] = SpvOpRayQueryGetIntersectionObjectRayOriginKHR,
    [FIELD_OBJECT_DIRECTION] = SpvOpRayQueryGetIntersectionObjectRayDirectionKHR,
    [FIELD_WORLD_ORIGIN] = SpvOpRayQueryGetWorldRayOriginKHR,
    [FIELD_WORLD_DIRECTION] = SpvOpRayQueryGetWorldRayDirectionKHR,
    [FIELD_T_MIN] = SpvOpRayQueryGetRayTMinKHR,
    [FIELD_FLAGS] = SpvOpRayQueryGetRayFlagsKHR,
    [FIELD_IS_BOX_OPAQUE] = SpvOpRayQueryGetIntersectionCandidateAABBOpaqueKHR,
};

// SPIR-V has no name for bgra8unorm, so the image's view supplies it.
const ImageFormat image_formats[FORMAT_COUNT] = {
    [FORMAT_RGBA8UNORM] = {SpvImageFormatRgba8},
    [FORMAT_RGBA8SNORM] = {SpvImageFormatRgba8Snorm},
    [FORMAT_RGBA8UINT] = {SpvImageFormatRgba8ui},
    [FORMAT_RGBA8SINT] = {SpvImageFormatRgba8i},
    [FORMAT_BGRA8UNORM] = {SpvImageFormatUnknown},
    [FORMAT_RGBA16UINT] = {SpvImageFormatRgba16ui},
    [FORMAT_RGBA16SINT] = {SpvImageFormatRgba16i},
    [FORMAT_RGBA16FLOAT] = {SpvImageFormatRgba16f},
    [FORMAT_R32UINT] = {SpvImageFormatR32ui},
    [FORMAT_R32SINT] = {SpvImageFormatR32i},
    [FORMAT_R32FLOAT] = {SpvImageFormatR32f},
    [FORMAT_RG32UINT] = {SpvImageFormatRg32ui, true},
    [FORMAT_RG32SINT] = {SpvImageFormatRg32i, true},
    [FORMAT_RG32FLOAT] = {SpvImageFormatRg32f, true},
    [FORMAT_RGBA32UINT] = {SpvImageFormatRgba32ui},
    [FORMAT_RGBA32SINT] = {SpvImageFormatRgba32i},
    [FORMAT_RGBA32FLOAT] = {SpvImageFormatRgba32f},
    [FORMAT_RGBA16UNORM] = {SpvImageFormatRgba16, true},
    [FORMAT_RGBA16SNORM] = {SpvImageFormatRgba16Snorm, true},
    [FORMAT_RG8UNORM] = {SpvImageFormatRg8, true},
    [FORMAT_RG8SNORM] = {SpvImageFormatRg8Snorm, true},
    [FORMAT_RG8UINT] = {SpvImageFormatRg8ui, true},
    [FORMAT_RG8SINT] = {SpvImageFormatRg8i, true},
    [FORMAT_RG16UNORM] = {SpvImageFormatRg16, true},
    [FORMAT_RG16SNORM] = {SpvImageFormatRg16Snorm, true},
    [FORMAT_RG16UINT] = {SpvImageFormatRg16ui, true},
    [FORMAT_RG16SINT] = {SpvImageFormatRg16i, true},
    [FORMAT_RG16FLOAT] = {SpvImageFormatRg16f, true},
    [FORMAT_R8UNORM] = {SpvImageFormatR8, true},
    [FORMAT_R8SNORM] = {SpvImageFormatR8Snorm, true},
    [FORMAT_R8UINT] = {SpvImageFormatR8ui, true},
    [FORMAT_R8SINT] = {SpvImageFormatR8i, true},
    [FORMAT_R16UNORM] = {SpvImageFormatR16, true},
    [FORMAT_R16SNORM] = {SpvImageFormatR16Snorm, true},
    [FORMAT_R16UINT] = {SpvImageFormatR16ui, true},
    [FORMAT_R16SINT] = {SpvImageFormatR16i, true},
    [FORMAT_R16FLOAT] = {SpvImageFormatR16f, true},
    [FORMAT_RGB10A2UNORM] = {SpvImageFormatRgb10A2, true},
    [FORMAT_RGB10A2UINT] = {SpvImageFormatRgb10a2ui, true},
    [FORMAT_RG11B10UFLOAT] = {SpvImageFormatR11fG11fB10f, true},
    [FORMAT_R64UINT] = {SpvImageFormatR64ui},
};

TexelFormat format_from_spirv(uint32_t number) {
    for (TexelFormat format = FORMAT_NONE; format < FORMAT_COUNT; format++)
        if (image_formats[format].format == number)
            return format;
    return FORMAT_NONE;
}
