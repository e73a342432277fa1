//! Naga from source to output, with its default options: parse, validate, fill in overrides, write.

use crate::Language;
use naga::back::{glsl, hlsl, msl, pipeline_constants, spv, wgsl, PipelineConstants};
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use naga::{front, Module, ShaderStage};
use std::hint::black_box;
use std::str::from_utf8;

pub struct Job<'a> {
    pub source: &'a [u8],
    pub input: Language,
    pub target: Language,
    pub file_name: &'a str,
    pub entry_point: Option<&'a str>,
    pub overrides: PipelineConstants,
}

pub fn translate(job: &Job) -> Option<()> {
    let module = parse(job)?;
    let info = validate(&module)?;
    match job.target {
        Language::None => Some(()),
        Language::Wgsl => keep(wgsl::write_string(
            &module,
            &info,
            wgsl::WriterFlags::empty(),
        )),
        _ => {
            let (module, info) =
                pipeline_constants::process_overrides(&module, &info, None, &job.overrides).ok()?;
            write(job, &module, &info)
        }
    }
}

/// Bounds are unchecked by default. The driver zeroes workgroup memory, as wgpu lets it.
pub fn unchecked_spirv(source: &str) -> Option<Vec<u32>> {
    let module = front::wgsl::parse_str(source).ok()?;
    let options = spv::Options {
        force_loop_bounding: false,
        emit_int_div_checks: false,
        zero_initialize_workgroup_memory: spv::ZeroInitializeWorkgroupMemoryMode::Native,
        ..Default::default()
    };
    spv::write_vec(&module, &validate(&module)?, &options, None).ok()
}

fn validate(module: &Module) -> Option<ModuleInfo> {
    let mut validator = Validator::new(ValidationFlags::all(), Capabilities::all());
    validator.validate(module).ok()
}

fn keep<T, E>(result: Result<T, E>) -> Option<()> {
    black_box(result).ok().map(drop)
}

fn parse(job: &Job) -> Option<Module> {
    match job.input {
        Language::Spirv => front::spv::parse_u8_slice(job.source, &Default::default()).ok(),
        Language::Glsl => {
            let stage = match job.file_name.rsplit('.').next()? {
                "vert" => ShaderStage::Vertex,
                "frag" => ShaderStage::Fragment,
                _ => ShaderStage::Compute,
            };
            let source = from_utf8(job.source).ok()?;
            front::glsl::Frontend::default()
                .parse(&stage.into(), source)
                .ok()
        }
        _ => front::wgsl::parse_str(from_utf8(job.source).ok()?).ok(),
    }
}

fn write(job: &Job, module: &Module, info: &ModuleInfo) -> Option<()> {
    match job.target {
        Language::Msl => keep(msl::write_string(
            module,
            info,
            &Default::default(),
            &Default::default(),
        )),
        Language::Hlsl => write_hlsl(module, info),
        Language::Glsl => write_glsl(job, module, info),
        _ => keep(spv::write_vec(module, info, &Default::default(), None)),
    }
}

fn write_hlsl(module: &Module, info: &ModuleInfo) -> Option<()> {
    let (options, pipeline) = Default::default();
    let mut text = String::new();
    hlsl::Writer::new(&mut text, &options, &pipeline)
        .write(module, info, None)
        .ok()?;
    black_box(text);
    Some(())
}

fn write_glsl(job: &Job, module: &Module, info: &ModuleInfo) -> Option<()> {
    let name = job.entry_point.unwrap_or("main");
    let pipeline = glsl::PipelineOptions {
        shader_stage: module
            .entry_points
            .iter()
            .find(|entry| entry.name == name)?
            .stage,
        entry_point: name.to_owned(),
        multiview: None,
    };
    let options = Default::default();
    let mut text = String::new();
    let writer = glsl::Writer::new(
        &mut text,
        module,
        info,
        &options,
        &pipeline,
        Default::default(),
    );
    writer.ok()?.write().ok()?;
    black_box(text);
    Some(())
}
