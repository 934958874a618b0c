//! Compiles each WGSL entry point to a SPIR-V module of its own.

use std::error::Error;
use std::fmt::Write;
use std::path::PathBuf;
use std::{env, fs};

use naga::back::spv;
use naga::valid::{Capabilities, ValidationFlags, Validator};

#[path = "src/features.rs"]
#[allow(dead_code, unreachable_pub, reason = "the build needs only the table of names")]
mod features;

/// Each shader, with the files that are concatenated before it. WGSL has no imports.
const SHADERS: [(&str, &[&str]); 15] = [
    ("deform", &[]),
    ("gather", &["instance"]),
    ("motion", &["view", "instance", "motion_vector"]),
    ("mesh", &["color", "view", "instance", "lighting"]),
    ("shadow", &["instance"]),
    ("sky", &["color", "view"]),
    ("sprite", &["color", "view"]),
    ("shatter", &["piece"]),
    ("debris", &["color", "view", "piece", "motion_vector"]),
    ("post", &["color", "view", "screen", "motion_vector"]),
    ("bloom", &["screen"]),
    ("composite", &["color", "screen"]),
    ("screen", &[]),
    ("hud", &["color"]),
    ("ui", &["color"]),
];

/// The value of the feature bits in WGSL, until [`specialize`] replaces it.
const PLACEHOLDER: u32 = 0x5EC0_FEA7;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=wgsl");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    for (name, includes) in SHADERS {
        let mut source = prelude()?;
        for file in includes.iter().chain([&name]) {
            source += &fs::read_to_string(format!("wgsl/{file}.wgsl"))?;
        }
        let module = naga::front::wgsl::parse_str(&source).map_err(|error| {
            eprintln!("{}", error.emit_to_string(&source));
            format!("wgsl/{name}.wgsl does not parse")
        })?;
        for entry in &module.entry_points {
            let words = specialize(compile(module.clone(), &entry.name, &source)?);
            fs::write(out.join(format!("{name}.{}.rs", entry.name)), format!("&{words:?}"))?;
        }
    }
    Ok(())
}

/// The feature bits as WGSL: `has(FLAG)` and `count(FIELD)`.
fn prelude() -> Result<String, Box<dyn Error>> {
    let mut text = format!(
        "var<private> features: u32 = {PLACEHOLDER}u;
         fn has(flag: u32) -> bool {{ return (features & flag) != 0u; }}
         fn count(field: u32) -> u32 {{ return (features & field) >> countTrailingZeros(field); }}\n"
    );
    for (name, mask) in features::NAMES {
        writeln!(text, "const {name}: u32 = {mask}u;")?;
    }
    Ok(text)
}

fn compile(
    mut module: naga::Module,
    entry: &str,
    source: &str,
) -> Result<Vec<u32>, Box<dyn Error>> {
    module.entry_points.retain(|point| point.name == entry);
    module.entry_points[0].name = "main".into();
    let capabilities = Capabilities::IMMEDIATES | Capabilities::MULTIVIEW;
    let mut validator = Validator::new(ValidationFlags::all(), capabilities);
    let info = validator.validate(&module).map_err(|error| {
        eprintln!("{}", error.emit_to_string(source));
        format!("the entry point `{entry}` is not valid")
    })?;
    let options = spv::Options {
        lang_version: (1, 3),
        // The default flags flip Y; the renderer's viewport does that, once.
        flags: spv::WriterFlags::empty(),
        // Loop bounding would stop drivers from unrolling loops.
        force_loop_bounding: false,
        ..Default::default()
    };
    let shader_stage = module.entry_points[0].stage;
    let pipeline = spv::PipelineOptions { shader_stage, entry_point: "main".into() };
    Ok(spv::write_vec(&module, &info, &options, Some(&pipeline))?)
}

/// Turns the placeholder into specialization constant 0, which naga cannot yet write. The driver
/// then compiles out each feature that a pipeline leaves off; a software driver would otherwise run
/// both sides of every branch.
fn specialize(mut words: Vec<u32>) -> Vec<u32> {
    const HEADER_WORDS: usize = 5;
    const SPEC_ID: u32 = 1;
    // Each is the first word of a four-word instruction.
    const CONSTANT: u32 = 4 << 16 | 43;
    const SPEC_CONSTANT: u32 = 4 << 16 | 50;
    const DECORATE: u32 = 4 << 16 | 71;

    let mut at = HEADER_WORDS;
    let mut decorations = None;
    while at < words.len() {
        match (&words[at..], decorations) {
            ([DECORATE, ..], None) => decorations = Some(at),
            (&[CONSTANT, _, id, PLACEHOLDER, ..], Some(decorations)) => {
                words[at] = SPEC_CONSTANT;
                words.splice(decorations..decorations, [DECORATE, id, SPEC_ID, 0]);
                break;
            }
            _ => {}
        }
        at += (words[at] >> 16) as usize;
    }
    words
}
