//# accept floats saturate at an integer that they can hold themselves
const_assert u32(-1f) == 0 && u32(3.9f) == 3 && i32(-3.9f) == -3;
const_assert u32(1e20f) == 4294967040 && i32(1e20f) == 2147483520 && i32(-1e20f) == -2147483648;
const_assert u32(1e20) == 4294967295 && i32(1e20) == 2147483647;

//# accept integers and booleans
const_assert u32(-1i) == 4294967295 && i32(4294967295u) == -1 && u32(4294967295) == 4294967295;
const_assert !bool(-0.0) && bool(0.1f) && bool(4294967296) && f32(true) == 1;
const_assert f32(4294967295u) == 4294967296;

//# reject an abstract number must fit
//# error: -1 does not fit in u32, which holds 0 to 4294967295
//# error: 2147483648 does not fit in i32, which holds -2147483648 to 2147483647
//# error: 1e39 does not fit in f32
//# error: 65536 does not fit in f16
//# error: 4294967296 does not fit in u32
enable f16;
const a = u32(-1);
const b: vec2i = vec2(1, 2147483648);
const c: f32 = 1e39;
const d: f16 = 65536;
const e: array<array<u32, 1>, 2> = array(array(1), array(4294967296));

//# reject browsers refuse a number that only rounds to the largest f32
//# error: 3.4028235e38 does not fit in f32
const largest: f32 = 3.4028235e38;

//# accept wgpu rounds it
//# options: dialect=wgpu
const largest: f32 = 3.4028235e38;
const_assert largest == 0x1.fffffep127f;

//# accept bitcasts
enable f16;
const_assert bitcast<u32>(1f) == 0x3f800000 && bitcast<f32>(0xbf800000u) == -1;
const_assert bitcast<u32>(vec2h(1, -2)) == 0xc0003c00 && bitcast<i32>(-0f) == -2147483648;
const_assert all(bitcast<vec4h>(vec2u(0xc0003c00, 0x4200)) == vec4(1, -2, 3, 0));

//# accept packing
const_assert pack4x8unorm(vec4(0, 0.5, 1, 7)) == 0xffff8000;
const_assert pack4x8snorm(vec4(0, 0.5, -1, -7)) == 0x81814000;
const_assert pack2x16float(vec2(1, -2)) == 0xc0003c00;
const_assert pack4xI8(vec4(1, -1, 257, -129)) == 0x7f01ff01;
const_assert pack4xI8Clamp(vec4(1, -1, 257, -129)) == 0x807fff01;
const_assert pack4xU8Clamp(vec4(1, 255, 256, 0xffffffff)) == 0xffffff01;
const_assert all(unpack4xI8(0x807fff01) == vec4(1, -1, 127, -128));
const_assert all(unpack2x16snorm(0x80007fff) == vec2(1, -1));
const_assert dot4I8Packed(0x01ff0280, 0x03040501) == -119;
const_assert dot4U8Packed(0x01ff0280, 0x03040501) == 1161;

//# reject bits that are no finite float
//# error: bitcast<f32>(2139095040u) is infinite
//# error: unpack2x16float(32256u) is a NaN
//# error: each component must fit in f16
const a = bitcast<f32>(0x7f800000u);
const b = unpack2x16float(0x7e00);
const c = pack2x16float(vec2(1, 65505));

//# accept composites are put together and taken apart
struct Pair { a: i32, b: vec2f }
const v = vec4(vec2(1, 2).yx, 3, 4);
const_assert all(v.wzx == vec3(4, 3, 2)) && vec3(7)[2] == 7;
const_assert array(Pair(1, vec2(2)), Pair())[0].b.y == 2 && array<Pair, 1000>()[999].a == 0;
const_assert mat2x2(vec2(1, 2), vec2(1, 2))[1][0] == 1;
