// The errors that WebGPU raises when it creates a pipeline.

//# reject an unknown entry point
//# options: entry=helper
//# error: there is no entry point named 'helper': the shader has 'first', 'second'
fn helper() {}
@compute @workgroup_size(1) fn first() {}
@compute @workgroup_size(1) fn second() {}

//# accept only what the entry point uses counts
//# options: entry=main
override unset: u32;
override zero = 0;
override broken = 1 / zero;
var<workgroup> empty: array<u32, zero>;
fn helper() -> i32 { return broken + i32(empty[unset]); }
@compute @workgroup_size(zero) fn other() { _ = helper(); }
@compute @workgroup_size(1) fn main() { _ = zero; }

//# reject every used override without a value is named
//# options: entry=main override=replaced:1
//# error: 'phony' has no default, so it needs a value
//# error: 'skipped' has no default
//# error: 'indirect' has no default, so it needs a value by the key '4'
//# error: 'initial' has no default
//# error: 'length' has no default
override phony: u32;
override skipped: bool;
@id(4) override indirect: u32;
override replaced = indirect;
override initial: u32;
override length: u32;
var<private> start = initial;
var<workgroup> cells: array<u32, length>;
@compute @workgroup_size(replaced) fn main() {
    _ = phony;
    _ = false && skipped;
    _ = start;
    _ = &cells;
}

//# reject an override-expression overflows
//# options: entry=main override=scale:1e38
//# error: 1e38f * 10.0f overflows f32
override scale = 1f;
@compute @workgroup_size(1) fn main() { let x = scale * 10; }

//# reject an operand becomes a zero divisor
//# options: entry=main
//# error: integer division by zero
override parts = 0u;
@compute @workgroup_size(1) fn main(@builtin(local_invocation_index) i: u32) { _ = i / parts; }

//# reject a short circuit with a run-time side guards nothing
//# options: entry=main
//# error: integer division by zero
override parts = 0u;
@compute @workgroup_size(1) fn main(@builtin(local_invocation_index) i: u32) {
    _ = parts != 0 && i / parts == 1;
}

//# reject a constant index is past the length that an override gives
//# options: entry=main override=length:4
//# error: index 4 is out of range for array<u32, length>: it must be from 0 to 3
override length = 8;
var<workgroup> cells: array<u32, length>;
@compute @workgroup_size(1) fn main() { cells[4] = 1; }

//# reject an array is empty
//# options: entry=main
//# error: must be at least 1, but is 0
override length = 1;
var<workgroup> cells: array<u32, length - 1>;
@compute @workgroup_size(1) fn main() { _ = &cells; }

//# reject an array is too large
//# options: entry=main override=length:268435456
//# error: smaller than 4 GiB
override length = 1;
var<workgroup> cells: array<vec4f, length>;
@compute @workgroup_size(1) fn main() { _ = &cells; }

//# reject a buffer is not made of whole words
//# options: entry=main
//# error: the length of buffer<size> must be a multiple of 4, but is 6
override size = 6;
var<workgroup> bytes: buffer<size>;
@compute @workgroup_size(1) fn main() { _ = bufferLength(&bytes); }

//# reject a view is past the size that an override gives
//# options: entry=main
//# error: needs 16 bytes, but the buffer has only 8
override size = 8;
var<workgroup> bytes: buffer<size>;
@compute @workgroup_size(1) fn main() { _ = bufferView<vec4f>(&bytes, 0); }

//# reject a workgroup is empty
//# options: entry=main override=height:-1
//# error: the workgroup size of 'main' must be at least 1 in y, not -1
override height = 1;
@compute @workgroup_size(1, height) fn main() {}

//# reject a workgroup is too large to count
//# options: entry=main
//# error: more invocations than a u32 can count
override side = 65536;
@compute @workgroup_size(side, side) fn main() {}

//# reject a subgroup size is no power of two
//# options: entry=main
//# error: must be a power of two from 4 to 128, not 24
enable subgroups, subgroup_size_control;
override size = 24;
@compute @workgroup_size(48) @subgroup_size(size) fn main() {}

//# reject a workgroup is not made of whole subgroups
//# options: entry=main
//# error: is 48 wide, which is not a multiple of its subgroup size, 32
enable subgroups, subgroup_size_control;
@compute @workgroup_size(48) @subgroup_size(32) fn main() {}
