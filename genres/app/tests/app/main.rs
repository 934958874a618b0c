//! Tests of the `sightline` binary, run as a user runs it.

mod bench;
mod clip;
#[cfg(target_os = "linux")]
mod desktop;
mod docs;
mod doctor;
mod gltf;
mod inputs;
mod lab;
mod outputs;
mod play;
mod released;
mod rigs;
mod sandbox;
mod survey;
mod terminal;
#[cfg(all(target_os = "linux", feature = "tracy"))]
mod tracy;
#[cfg(target_os = "linux")]
mod unpacked;
#[cfg(target_os = "linux")]
mod xr;
