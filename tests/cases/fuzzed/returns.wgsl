//# run a return from a loop that never repeats, in a switch with one case
//# words: 1
@group(0) @binding(0) var<storage, read_write> out: array<u32>;
fn first() -> u32 {
    switch 1 {
        default {
            var pass_number = 0;
            while pass_number < 3 { pass_number++; return 1; }
        }
    }
    return 2;
}
@compute @workgroup_size(1) fn main() { out[0] = first(); }

//# run a return from a switch that writes to an array, in a loop
//# input: 3 7
//# words: 7
@group(0) @binding(0) var<storage, read_write> out: array<u32>;
@group(0) @binding(1) var<storage> given: array<u32>;
var<private> marks: array<vec2u, 1>;
fn pick() -> u32 {
    var selector = given[0];
    for (var i = 0; i < 2; i++) {
        switch selector % 3 {
            case 2 { marks[0].x |= 1; }
            default { selector = 1; }
            case 1 { return given[1]; }
        }
    }
    return marks[0].x;
}
@compute @workgroup_size(1) fn main() { out[0] = pick(); }
