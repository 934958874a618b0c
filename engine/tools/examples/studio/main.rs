//! A studio's own `lab`, `check`, `survey` and `audit`, which know its stage `lean`.
//!
//! `cargo run -p sightline-tools --example studio -- lab engine/tools/examples/studio`

mod lean;

use sightline_camera::rig::Registry;
use sightline_camera::stages::Slot;

fn main() -> std::process::ExitCode {
    let registry = Registry::default().with::<lean::Lean>(Slot::Lens, "lean");
    sightline_tools::Tools::new(registry).main()
}
