//# accept each type rounds to its own precision
enable f16;
const_assert 16777216.0 + 1.0 == 16777217.0;
const_assert 16777216f + 1f == 16777216f;
const_assert 2048h + 1h == 2048h && 2048h + 3h == 2052h;
const_assert quantizeToF16(2049f) == 2048f;

//# accept rounding and splitting
const_assert all(round(vec4(0.5, 1.5, -2.5, 2.6)) == vec4(0, 2, -2, 3));
const_assert round(0.49999999999999994) == 0;
const_assert fract(-1.25) == 0.75 && trunc(-1.75) == -1 && -5.5 % 2 == -1.5;
const_assert modf(-1.25).fract == -0.25 && modf(-1.25).whole == -1;
const parts = frexp(vec2f(12, 0));
const_assert all(parts.fract == vec2(0.75, 0)) && all(parts.exp == vec2(4, 0));
const_assert ldexp(0.75f, 4) == 12 && ldexp(1.0, -9223372036854775807) == 0;

//# accept blends and steps
const_assert all(mix(vec2(0.0, 10), vec2(4.0, 20), 0.25) == vec2(1, 12.5));
const_assert smoothstep(0.0, 4, 1) == 0.15625 && smoothstep(4.0, 0, 1) == 0.84375;
const_assert step(1.0, 1.0) == 1 && step(1.5, 1.0) == 0 && saturate(7.0) == 1;
const_assert all(select(vec2(1.0, 2), vec2(3.0, 4), vec2(true, false)) == vec2(3, 2));

//# accept geometry
const_assert length(vec2(3.0, 4)) == 5 && distance(vec2(1.0, 1), vec2(4.0, 5)) == 5;
const_assert length(-1e38f) == 1e38f;
const_assert all(cross(vec3(1.0, 2, 3), vec3(4.0, 5, 7)) == vec3(-1, 5, -3));
const_assert all(normalize(vec2(0.0, -3)) == vec2(0, -1));
const_assert all(reflect(vec2(1.0, -1), vec2(0.0, 1)) == vec2(1, 1));
const_assert all(refract(vec2(0.0, -1), vec2(0.0, 1), 0.5) == vec2(0, -1));
const_assert all(refract(vec2(1.0, 0), vec2(0.0, 1), 2) == vec2(0, 0));
const_assert all(faceForward(vec2(1.0, 2), vec2(1.0, 0), vec2(1.0, 0)) == vec2(-1, -2));

//# accept matrices
const m = mat2x3(1, 2, 3, 4, 5, 6);
const_assert all(m * vec2(1, 10) == vec3(41, 52, 63));
const_assert all(vec3(1, 10, 100) * m == vec2(321, 654));
const_assert all(transpose(m)[2] == vec2(3, 6));
const_assert all((transpose(m) * m)[1] == vec2(32, 77));
const_assert all((2 * m - m)[1] == vec3(4, 5, 6));
const_assert determinant(mat2x2(1, 2, 3, 4)) == -2;
const_assert determinant(mat4x4(2, 0, 1, 3, 1, 1, 0, 2, 0, 5, 1, 1, 4, 1, 2, 0)) == -44;

//# reject a result must be finite
//# error: 1e38f * 10.0f overflows f32
//# error: 65504.0h + 1.0h overflows f16
//# error: exp(710.0) overflows
//# error: 1.0 / 0.0 has no value: it divides by zero
enable f16;
const a = 1e38f * 10;
const b = 65504h + 1;
const c = exp(710.0);
const d = 1.0 / 0.0;

//# reject so must each step towards it
//# error: length(vec2(1e30f, 1.0f)) overflows f32
//# error: fma(2e38f, 2.0f, -3e38f) overflows f32
//# error: mix(
//# error: 1e38f % 1e-30f overflows f32
const a = length(vec2(1e30f, 1));
const b = fma(2e38f, 2, -3e38);
const c = mix(3e38f, 3e38f, 2);
const d = 1e38f % 1e-30f;

//# reject arguments must be in the domain
//# error: sqrt(-1.0) has no value: the argument must not be negative
//# error: acos(vec2(0.5, 1.5)) has no value: the argument must be from -1 to 1
//# error: log(0.0f) has no value: the argument must be greater than 0
//# error: pow(-2.0, 2.0) has no value: the base must not be negative
//# error: pow(0.0, 0.0) has no value
//# error: atanh(1.0) has no value
//# error: normalize(vec2(0.0f)) has no value
//# error: quantizeToF16(65505.0f) has no value
const a = sqrt(-1.0);
const b = acos(vec2(0.5, 1.5));
const c = log(0f);
const d = pow(-2.0, 2.0);
const e = pow(0.0, 0.0);
const f = atanh(1.0);
const g = normalize(vec2f());
const h = quantizeToF16(65505f);
