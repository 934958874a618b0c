//! The commands, built with a stage of the studio's own as the `studio` example builds them.

#[path = "../../examples/studio/lean.rs"]
mod lean;

use clap::Parser;
use sightline_camera::rig::Registry;
use sightline_camera::stages::Slot;
use sightline_tools::verdict::Verdict;
use sightline_tools::{Command, Tools};

#[derive(Parser)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[test]
fn each_command_runs_a_custom_stage_only_if_it_is_in_the_registry() {
    let folder = tempfile::tempdir().unwrap();
    let level = folder.path().join("yard.toml");
    let floor = "version = 1\n[[places]]\nblocks = [{ at = [0, -1, 0], size = [4, 1, 4] }]\n";
    std::fs::write(&level, floor).unwrap();
    let level = level.to_str().unwrap();
    let (rig, scenario) = ("examples/studio/bike.toml", "examples/studio/turn.toml");

    let studio = Tools::new(Registry::default().with::<lean::Lean>(Slot::Lens, "lean"));
    let plain = Tools::new(Registry::default());
    for words in [
        &["check", rig, "--cues"][..],
        &["check", scenario],
        // The scenario expects the roll that only the stage gives.
        &["lab", scenario, "--sweep"],
        &["lab", scenario, "--rig", rig],
        &["survey", level, "--rig", rig, "--spawn", "0,1,0"],
    ] {
        let Cli { command } = Cli::parse_from(["studio"].iter().chain(words));
        assert_eq!(studio.run(&command).unwrap(), Verdict::Passed, "{words:?}");
        let refusal = format!("{:#}", plain.run(&command).unwrap_err());
        assert!(refusal.contains("`lean`"), "{words:?}: {refusal}");
    }
}
