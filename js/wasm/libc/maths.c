// JavaScript's transcendental functions, for the SPIR-V module alone. An engine's may differ from
// libm's in the last bit of a double. SPIR-V has them only for 16 and 32 bits, where that is
// rounded away; WGSL and GLSL fold doubles, so the whole module keeps libm.
#include "host.h"

#include <math.h>

#define FROM_HOST(name)                            \
    IMPORT(Math, name) double host_##name(double); \
    double name(double x) {                        \
        return host_##name(x);                     \
    }

FROM_HOST(acos)
FROM_HOST(acosh)
FROM_HOST(asin)
FROM_HOST(asinh)
FROM_HOST(atan)
FROM_HOST(atanh)
FROM_HOST(cos)
FROM_HOST(cosh)
FROM_HOST(exp)
FROM_HOST(log)
FROM_HOST(log2)
FROM_HOST(sin)
FROM_HOST(sinh)
FROM_HOST(tan)
FROM_HOST(tanh)

IMPORT(Math, atan2) double host_atan2(double y, double x);
IMPORT(Math, pow) double host_pow(double base, double exponent);

double atan2(double y, double x) {
    return host_atan2(y, x);
}

// Where C gives 1, JavaScript gives NaN.
double pow(double base, double exponent) {
    return base == 1 || (base == -1 && isinf(exponent)) ? 1 : host_pow(base, exponent);
}

double exp2(double x) {
    return host_pow(2, x);
}
