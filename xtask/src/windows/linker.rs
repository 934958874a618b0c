//! Links for Windows on Linux, with rust-lld, and with mingw-w64's libraries in place of Microsoft's.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::{cargo, packages};

const TOOL_PREFIX: &str = "x86_64-w64-mingw32";

/// Symbols that Rust's standard library expects from Microsoft's C runtime: the stack probe, the
/// mark of floating-point use, and the virtual table in a panic's type descriptor.
const GLUE: &str = r#"
.text
.globl __chkstk
__chkstk: jmp ___chkstk_ms
.data
.globl _fltused, "??_7type_info@@6B@"
_fltused: .long 0
"??_7type_info@@6B@": .quad 0
"#;

/// Panics unwind as C++ exceptions.
const EXCEPTIONS: &str =
    "LIBRARY vcruntime140.dll\nEXPORTS\n__CxxFrameHandler3\n_CxxThrowException\n";

/// Makes `bcryptprimitives.dll` in `folder`. Rust's standard library gets its random numbers from
/// that part of Windows, which Wine lacks before 8.15. This one forwards to an older function.
pub(super) fn write_random_library(folder: &Path) -> Result<()> {
    fs::write(folder.join("random.def"), "EXPORTS\nProcessPrng = advapi32.SystemFunction036\n")?;
    let mut gcc = Command::new(format!("{TOOL_PREFIX}-gcc-win32"));
    cargo::run(
        gcc.args(["-shared", "random.def", "-o", "bcryptprimitives.dll"]).current_dir(folder),
    )
}

/// The licences of the start-up code that is linked in.
pub(crate) fn runtime_notice() -> Result<String> {
    const PATH: &str = "/usr/share/doc/mingw-w64-common/copyright";
    let text = fs::read_to_string(PATH).with_context(|| format!("cannot read {PATH}"))?;
    Ok(format!("\n{}\nmingw-w64's start-up code\n\n{text}", "=".repeat(79)))
}

/// Prepares `target/windows-link`, and returns the flags for rustc.
pub(super) fn flags() -> Result<Vec<String>> {
    ensure!(
        cfg!(target_os = "linux"),
        "this cross-compiles from Linux; on Windows, use plain cargo"
    );
    packages::ensure_these(&[("gcc-mingw-w64-x86-64-win32", "mingw-w64, for Windows' libraries")])?;
    let folder = cargo::fresh_folder(cargo::root().join("target").join("windows-link"))?;
    let tool = |name: &str, words: &str| {
        let mut command = Command::new(format!("{TOOL_PREFIX}-{name}"));
        cargo::output(command.args(words.split(' ')).current_dir(&folder))
    };
    let find = |name: &str| {
        tool("gcc-win32", &format!("-print-file-name={name}")).map(|path| path.trim().to_owned())
    };

    fs::write(folder.join("glue.s"), GLUE)?;
    tool("as", "-o glue.o glue.s")?;
    fs::write(folder.join("exceptions.def"), EXCEPTIONS)?;
    tool("dlltool", "-d exceptions.def -l exceptions.a")?;
    // The `libc` crate names this library, whose functions mingw-w64 has elsewhere.
    tool("ar", "rc legacy_stdio_definitions.lib")?;
    // rustc asks for `user32.lib`, and mingw-w64 calls it `libuser32.a`.
    let startup = find("crt2.o")?;
    let libraries = Path::new(&startup).parent().context("mingw-w64 has no libraries")?;
    for library in cargo::files_under(libraries)? {
        let name = library.file_name().and_then(|name| name.to_str()?.strip_prefix("lib"));
        if let Some(name) = name.and_then(|name| name.strip_suffix(".a")) {
            fs::copy(&library, folder.join(format!("{name}.lib")))?;
        }
    }

    let mut arguments = [
        "-lldmingw",
        "/entry:mainCRTStartup",
        "/subsystem:console",
        "/alternatename:__image_base__=__ImageBase",
    ]
    .map(str::to_owned)
    .to_vec();
    arguments
        .extend(["glue.o", "exceptions.a"].map(|name| folder.join(name).display().to_string()));
    arguments.extend([startup, find("libmingw32.a")?, find("libmingwex.a")?, find("libgcc.a")?]);
    let own = cargo::output(Command::new("rustc").args(["--print", "target-libdir"]))?;
    let linker = Path::new(own.trim()).with_file_name("bin").join("rust-lld");
    let mut flags =
        vec![format!("-L{}", folder.display()), format!("-Clinker={}", linker.display())];
    flags.extend(arguments.iter().map(|argument| format!("-Clink-arg={argument}")));
    Ok(flags)
}
