//! Gives the main thread 8 MB of stack on Windows, as Linux and macOS do. Windows' own 1 MB is too
//! little for an unoptimised build.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if std::env::var("CARGO_CFG_TARGET_ENV").is_ok_and(|name| name == "msvc") {
        println!("cargo::rustc-link-arg-bins=/STACK:{}", 8 << 20);
    }
}
