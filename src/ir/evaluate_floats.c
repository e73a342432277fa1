// Constant floats, one component at a time (WGSL #floating-point-evaluation).
#include "ir/evaluate_parts.h"

#include <math.h>

#define DEGREES_PER_RADIAN 57.295779513082322865
#define RADIANS_PER_DEGREE 0.017453292519943295474

double round_step(const Evaluation *e, double value) {
    uint32_t width = bit_width(e->type);
    double rounded = round_to_width(value, width);
    // Just past the largest f16 the standard allows either rounding, and browsers overflow.
    if (e->is_strict && (!isfinite(rounded) || (width == 16 && fabs(value) > LARGEST_HALF)))
        refuse_overflow(e);
    // Machines and libraries differ in the bits of the NaN that they make.
    return isnan(rounded) ? NAN : rounded;
}

// The rule of the operation's domain that the operands break, or NULL.
static const char *broken_domain_rule(Op op, double x, double y) {
    switch (op) {
    case OP_DIVIDE:
    case OP_REMAINDER: return y == 0 ? "it divides by zero" : NULL;
    case OP_ACOS:
    case OP_ASIN: return fabs(x) > 1 ? "the argument must be from -1 to 1" : NULL;
    case OP_ATANH: return fabs(x) >= 1 ? "the argument must be above -1 and below 1" : NULL;
    case OP_ACOSH: return x < 1 ? "the argument must be at least 1" : NULL;
    case OP_SQRT: return x < 0 ? "the argument must not be negative" : NULL;
    case OP_INVERSE_SQRT:
    case OP_LOG:
    case OP_LOG2: return x <= 0 ? "the argument must be greater than 0" : NULL;
    case OP_POW:
        if (x < 0)
            return "the base must not be negative";
        return x == 0 && y <= 0 ? "with a base of 0, the exponent must be greater than 0" : NULL;
    case OP_QUANTIZE_TO_F16: return fabs(x) > LARGEST_HALF ? "the argument must fit in f16" : NULL;
    default: return NULL;
    }
}

static double smaller_float(double x, double y) {
    return y < x || isnan(x) ? y : x;
}

static double larger_float(double x, double y) {
    return x < y || isnan(x) ? y : x;
}

static double clamp_float(double x, double low, double high) {
    return smaller_float(larger_float(x, low), high);
}

// Ties go to even whatever rounding mode the host has set.
static double round_to_even(double x) {
    return fabs(x - trunc(x)) == 0.5 ? 2 * round(x / 2) : round(x);
}

// The quotient can overflow although the exact remainder cannot.
static double float_remainder(const Evaluation *e, double x, double y) {
    round_step(e, x / y);
    return fmod(x, y);
}

static double blend_floats(const Evaluation *e, double x, double y, double weight) {
    double first = round_step(e, x * round_step(e, 1 - weight));
    return first + round_step(e, y * weight);
}

static double smooth_step(const Evaluation *e, double low, double high, double x) {
    double distance = round_step(e, x - low);
    double t = clamp_float(round_step(e, distance / round_step(e, high - low)), 0, 1);
    return t * t * (3 - 2 * t);
}

static double scale_by_power_of_two(double x, int64_t exponent) {
    enum { BEYOND_ANY_DOUBLE = 4096 };
    return ldexp(x, (int)clamp_float((double)exponent, -BEYOND_ANY_DOUBLE, BEYOND_ANY_DOUBLE));
}

static double apply_float_function(Op op, double x) {
    switch (op) {
    case OP_ABS: return fabs(x);
    case OP_SIGN: return (x > 0) - (x < 0);
    case OP_ACOS: return acos(x);
    case OP_ACOSH: return acosh(x);
    case OP_ASIN: return asin(x);
    case OP_ASINH: return asinh(x);
    case OP_ATAN: return atan(x);
    case OP_ATANH: return atanh(x);
    case OP_CEIL: return ceil(x);
    case OP_COS: return cos(x);
    case OP_COSH: return cosh(x);
    case OP_DEGREES: return x * DEGREES_PER_RADIAN;
    case OP_EXP: return exp(x);
    case OP_EXP2: return exp2(x);
    case OP_FLOOR: return floor(x);
    case OP_FRACT: return x - floor(x);
    case OP_INVERSE_SQRT: return 1 / sqrt(x);
    case OP_LOG: return log(x);
    case OP_LOG2: return log2(x);
    case OP_QUANTIZE_TO_F16: return round_to_width(x, 16);
    case OP_RADIANS: return x * RADIANS_PER_DEGREE;
    case OP_ROUND: return round_to_even(x);
    case OP_SATURATE: return clamp_float(x, 0, 1);
    case OP_SIN: return sin(x);
    case OP_SINH: return sinh(x);
    case OP_SQRT: return sqrt(x);
    case OP_TAN: return tan(x);
    case OP_TANH: return tanh(x);
    default: return trunc(x);
    }
}

static double evaluate_unrounded(const Evaluation *e, const Number *operands) {
    double x = operands[0].real;
    double y = operands[1].real;
    double z = operands[2].real;
    switch (e->application->op) {
    case OP_ADD: return x + y;
    case OP_SUBTRACT: return x - y;
    case OP_MULTIPLY: return x * y;
    case OP_DIVIDE: return x / y;
    case OP_REMAINDER: return float_remainder(e, x, y);
    case OP_MIN: return smaller_float(x, y);
    case OP_MAX: return larger_float(x, y);
    case OP_CLAMP: return clamp_float(x, y, z);
    case OP_ATAN2: return atan2(x, y);
    case OP_POW: return pow(x, y);
    case OP_STEP: return x <= y;
    case OP_FMA: return round_step(e, x * y) + z;
    case OP_SMOOTHSTEP: return smooth_step(e, x, y, z);
    case OP_MIX: return blend_floats(e, x, y, z);
    case OP_LDEXP: return scale_by_power_of_two(x, operands[1].integer);
    default: return apply_float_function(e->application->op, x);
    }
}

Number evaluate_float(const Evaluation *e, const Number *operands) {
    double x = operands[0].real;
    double y = operands[1].real;
    switch (e->application->op) {
    case OP_NEGATE: return (Number){.real = -x};
    case OP_EQUAL: return (Number){x == y};
    case OP_NOT_EQUAL: return (Number){x != y};
    case OP_LESS: return (Number){x < y};
    case OP_LESS_EQUAL: return (Number){x <= y};
    case OP_GREATER: return (Number){x > y};
    case OP_GREATER_EQUAL: return (Number){x >= y};
    default: break;
    }
    const char *rule = broken_domain_rule(e->application->op, x, y);
    if (rule && e->is_strict)
        refuse_application(e, format_text(e->module->context, "has no value: %s", rule));
    return (Number){.real = round_step(e, evaluate_unrounded(e, operands))};
}

Value evaluate_split(const Evaluation *e) {
    Module *module = e->module;
    Numbers fractions;
    Numbers rests;
    spread_constant(module, e->application->operands[0], rows_of(e->type), &fractions);
    for (uint32_t i = 0; i < rows_of(e->type); i++) {
        double x = fractions.of[i].real;
        if (e->application->op == OP_MODF) {
            fractions.of[i].real = modf(x, &rests.of[i].real);
        } else {
            int exponent = 0;
            fractions.of[i].real = isfinite(x) ? frexp(x, &exponent) : x;
            rests.of[i].integer = exponent;
        }
    }
    Value members[2];
    members[0] = gather_constant(module, e->type, &fractions);
    members[1] = gather_constant(module, part_type(module, e->application->type, 1), &rests);
    return composite_constant(module, e->application->type, members, 2);
}
