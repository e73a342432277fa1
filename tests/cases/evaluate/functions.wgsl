//# run functions of floats as constants, in hundredths
//# words: 50 -100 105 96 52 -48 46 55 100 88 113 2865 165 141 141 41 58 79 48 52 55 46 100 46 276
@group(0) @binding(0) var<storage, read_write> out: array<i32>;
@compute @workgroup_size(1) fn main() {
    let values = array(
        abs(-0.5f), sign(-0.5f), acos(0.5f), acosh(1.5f),
        asin(0.5f), asinh(-0.5f), atan(0.5f), atanh(0.5f),
        ceil(0.5f), cos(0.5f), cosh(0.5f), degrees(0.5f),
        exp(0.5f), exp2(0.5f), inverseSqrt(0.5f), log(1.5f),
        log2(1.5f), radians(45.0f), sin(0.5f), sinh(0.5f),
        tan(0.5f), tanh(0.5f), quantizeToF16(1.0004f), atan2(1.0f, 2),
        pow(1.5f, 2.5),
    );
    for (var i = 0; i < 25; i++) { out[i] = i32(round(values[i] * 100)); }
}

//# run functions of floats at run time, in hundredths
//# words: 50 -100 105 96 52 -48 46 55 100 88 113 2865 165 141 141 41 58 79 48 52 55 46 100 46 276
@group(0) @binding(0) var<storage, read_write> out: array<i32>;
@compute @workgroup_size(1) fn main() {
    let one = f32(out[0] + 1);
    let values = array(
        abs(one * -0.5f), sign(one * -0.5f), acos(one * 0.5f), acosh(one * 1.5f),
        asin(one * 0.5f), asinh(one * -0.5f), atan(one * 0.5f), atanh(one * 0.5f),
        ceil(one * 0.5f), cos(one * 0.5f), cosh(one * 0.5f), degrees(one * 0.5f),
        exp(one * 0.5f), exp2(one * 0.5f), inverseSqrt(one * 0.5f), log(one * 1.5f),
        log2(one * 1.5f), radians(one * 45.0f), sin(one * 0.5f), sinh(one * 0.5f),
        tan(one * 0.5f), tanh(one * 0.5f), quantizeToF16(one * 1.0004f), atan2(one * 1.0f, 2),
        pow(one * 1.5f, 2.5),
    );
    for (var i = 0; i < 25; i++) { out[i] = i32(round(values[i] * 100)); }
}
