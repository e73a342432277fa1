//! The released naga crate behind the C interface in ../rival.h.

mod counting;
mod translate;

use std::ffi::{c_char, CStr};
use std::fs;
use std::panic::catch_unwind;
use std::slice;

/// krait_language.
#[derive(Clone, Copy, PartialEq)]
#[repr(C)]
pub enum Language {
    None,
    Wgsl,
    Spirv,
    Glsl,
    Msl,
    Hlsl,
}

/// krait_override.
#[repr(C)]
pub struct Override {
    key: *const c_char,
    value: f64,
}

/// RivalJob.
#[repr(C)]
pub struct RawJob {
    source: *const u8,
    size: usize,
    input: Language,
    target: Language,
    file_name: *const c_char,
    entry_point: *const c_char,
    overrides: *const Override,
    override_count: usize,
}

unsafe fn text<'a>(pointer: *const c_char) -> Option<&'a str> {
    (!pointer.is_null()).then(|| CStr::from_ptr(pointer).to_str().ok())?
}

unsafe fn read_job(raw: &RawJob) -> translate::Job<'_> {
    let overrides = (0..raw.override_count).map(|index| &*raw.overrides.add(index));
    translate::Job {
        source: slice::from_raw_parts(raw.source, raw.size),
        input: raw.input,
        target: raw.target,
        file_name: text(raw.file_name).unwrap_or_default(),
        entry_point: text(raw.entry_point),
        overrides: overrides
            .map(|item| (text(item.key).unwrap_or_default().to_owned(), item.value))
            .collect(),
    }
}

/// Translates one shader and frees the output. A panic counts as a failure.
///
/// # Safety
/// The job's pointers must be valid for their sizes, and its strings must end in a NUL.
#[no_mangle]
pub unsafe extern "C" fn rival_translate(job: &RawJob, peak_bytes: Option<&mut usize>) -> bool {
    let run = || catch_unwind(|| translate::translate(&read_job(job)).is_some()).unwrap_or(false);
    let Some(peak_bytes) = peak_bytes else {
        return run();
    };
    std::panic::set_hook(Box::new(|_| {}));
    let (ok, peak) = counting::peak_of(run);
    *peak_bytes = peak;
    ok
}

/// Writes a WGSL file as SPIR-V with no checks at all, which naga-cli has no flags for.
///
/// # Safety
/// Both paths must end in a NUL.
#[no_mangle]
pub unsafe extern "C" fn write_unchecked(input: *const c_char, output: *const c_char) -> bool {
    let write = || {
        let words = translate::unchecked_spirv(&fs::read_to_string(text(input)?).ok()?)?;
        let bytes: Vec<u8> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
        fs::write(text(output)?, bytes).ok()
    };
    write().is_some()
}
