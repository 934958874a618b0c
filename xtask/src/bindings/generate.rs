//! Generates `sightline.h` with cbindgen, and `Native.g.cs` with csbindgen.
//!
//! Both read one file that joins the C API's modules, with its checked pointer types written as the
//! raw pointers that they hold. The results are committed, so that the tests need no generator.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};

use super::sources;
use crate::cargo;

/// The order of the header's sections. Each is a module, and its heading is that module's comment.
const SECTIONS: [&str; 11] = [
    "library", "rig", "brain", "cues", "update", "view", "reports", "control", "clip", "trace",
    "audit",
];

/// Each generic type of `pointers.rs`, and what goes before its parameter. Inner ones come first.
const POINTERS: [(&str, &str); 5] = [
    ("Handle<", "*mut "),
    ("Constant<", "*mut "),
    ("Choice<", ""),
    ("In<", "*const "),
    ("Out<", "*mut "),
];

/// The types that C#'s wrapper hides behind one of its own: the objects, and the structs that hold
/// the library's strings or the host's callbacks.
const WRAPPED: &str =
    "Rig Brain Override Clip Trace Auditor World Event Diagnostic ClipInfo AuditReport Finding";

pub(super) fn write() -> Result<()> {
    for (path, text) in generate()? {
        if fs::read_to_string(&path).ok().as_ref() != Some(&text) {
            fs::write(&path, text).with_context(|| format!("cannot write {}", path.display()))?;
        }
    }
    Ok(())
}

/// Each generated file's path and text.
fn generate() -> Result<[(PathBuf, String); 2]> {
    let work = cargo::fresh_folder(cargo::root().join("target").join("bindgen"))?;
    let joined = work.join("api.rs");
    fs::write(&joined, joined_modules()?)?;
    Ok([
        (sources().join("c/include/sightline.h"), header(&joined)?),
        (sources().join("csharp/Native.g.cs"), csharp(&joined)?),
    ])
}

fn joined_modules() -> Result<String> {
    let name = |file: &Path| file.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let mut files = cargo::files_under(&sources().join("c/src"))?;
    files.retain(|file| !["lib", "pointers"].contains(&&*name(file)));
    files.sort_by_key(|file| SECTIONS.iter().position(|section| *section == name(file)));
    let mut joined = String::new();
    for file in files {
        let text = fs::read_to_string(&file)?;
        if text.contains("no_mangle") {
            // The generators copy only the comments of items, so the heading gets a function.
            let heading = text.lines().next().unwrap_or_default().trim_start_matches("//! ");
            joined += &format!("/// ---- {heading}\n#[no_mangle] pub extern fn heading() {{}}\n");
        }
        joined += &format!("mod {} {{\n{}}}\n", name(&file), with_raw_pointers(&text));
    }
    Ok(joined)
}

fn with_raw_pointers(source: &str) -> String {
    let mut source = source.replace(": Text,", ": *const c_char,");
    source = source.replace(": Text)", ": *const c_char)");
    for (opening, prefix) in POINTERS {
        let mut parts = source.split(opening);
        let mut raw = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            let is_longer_name = raw.ends_with(char::is_alphanumeric);
            raw += if is_longer_name { opening } else { prefix };
            raw += &part.replacen('>', "", usize::from(!is_longer_name));
        }
        source = raw;
    }
    source
}

fn header(api: &Path) -> Result<String> {
    const END: &str = "#endif  /* SIGHTLINE_H */";
    let mut config =
        cbindgen::Config::from_file(sources().join("c/cbindgen.toml")).map_err(|e| anyhow!(e))?;
    let trailer = config.trailer.take().unwrap_or_default();
    let mut header = Vec::new();
    cbindgen::Builder::new().with_config(config).with_src(api).generate()?.write(&mut header);
    Ok(String::from_utf8(header)?
        .replace("void heading(void);\n", "")
        .replace("SIGHTLINE_STATUS_OK", "SIGHTLINE_OK")
        .replace("SIGHTLINE_STATUS_", "SIGHTLINE_ERROR_")
        .replace(END, &format!("{trailer}\n\n{END}")))
}

fn csharp(api: &Path) -> Result<String> {
    let raw = api.with_extension("cs");
    csbindgen::Builder::default()
        .input_extern_file(api)
        .method_filter(|name| name.starts_with("sightline_"))
        .csharp_namespace("Sightline")
        .csharp_class_name("Native")
        .csharp_class_accessibility("public")
        .csharp_dll_name("sightline")
        .csharp_dll_name_if("UNITY_IOS && !UNITY_EDITOR", "__Internal")
        // Unity's compilers and Mono's need the older forms.
        .csharp_use_function_pointer(false)
        .csharp_use_nint_types(false)
        .csharp_type_rename(|name| {
            if WRAPPED.split(' ').any(|it| it == name) { format!("Native{name}") } else { name }
        })
        .generate_csharp_file(&raw)
        .map_err(|error| anyhow!("{error}"))?;
    Ok(fs::read_to_string(raw)?.lines().filter_map(idiomatic).map(|line| line + "\n").collect())
}

/// Rewrites a line of csbindgen's output, so that plain structs such as `View` can be public as they
/// are. It drops pragmas that Mono does not know.
fn idiomatic(line: &str) -> Option<String> {
    let line = line.trim_end();
    if line.starts_with("#pragma") {
        return None;
    }
    if line.contains("class Native") || line.contains("struct Native") {
        return Some(line.replace("public ", "internal "));
    }
    let declaration = line.trim_start().trim_start_matches("[MarshalAs(UnmanagedType.U1)] ");
    let field = declaration.strip_prefix("public ").and_then(|rest| rest.strip_suffix(';'));
    let Some((kind, name)) =
        field.filter(|it| !it.contains('(')).and_then(|it| it.rsplit_once(' '))
    else {
        return Some(line.to_owned());
    };
    let capitalised = |word: &str| word[..1].to_uppercase() + &word[1..];
    let public: String = name.trim_start_matches('@').split('_').map(capitalised).collect();
    Some(if name == "size" || kind.ends_with('*') || kind.starts_with("fixed") {
        format!("        internal {kind} {name};")
    } else if kind == "bool" {
        // A struct with a `bool` field is not blittable, and some runtimes refuse a pointer to one.
        format!(
            "        public bool {public} {{ get => {name} != 0; set => {name} = (byte)(value ? 1 : 0); }}\n        \
             private byte {name};"
        )
    } else {
        format!("        public {kind} {public};")
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_committed_header_and_csharp_are_what_the_sources_generate() {
        for (path, text) in super::generate().unwrap() {
            let committed = std::fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
            assert!(
                committed == text,
                "{} is out of date; run `cargo xtask bindings`",
                path.display()
            );
        }
    }
}
