//! The captions that name what each game's camera is doing.

use std::collections::BTreeSet;
use std::time::Duration;

use sightline_camera::Rig;
use sightline_engine::frame::{Game, Host, HostError, Run, ViewportFrame};
use sightline_games::GAMES;
use sightline_sim::tick::Setup;

use crate::trace_log::demo;

#[derive(Default)]
struct Shown(BTreeSet<String>);

impl Host for Shown {
    fn viewport_frame(&mut self, frame: &ViewportFrame<'_>) -> Result<(), HostError> {
        self.0.extend(frame.caption.map(str::to_owned));
        Ok(())
    }
}

fn shown(game: &Game, change: impl FnOnce(&mut Run)) -> BTreeSet<String> {
    let mut run = demo(game.name, Setup::new(1, 1), 20.0);
    run.length = Some(Duration::from_secs(40));
    change(&mut run);
    let mut host = Shown::default();
    game.play(run, &mut host).unwrap();
    host.0
}

#[test]
fn every_demo_shows_several_captions() {
    for game in GAMES {
        let captions = shown(game, |_| {});
        assert!(captions.len() >= 2, "{}: {captions:?}", game.name);
    }
}

#[test]
fn every_caption_names_a_camera_and_a_stage_that_its_rig_has() {
    for game in GAMES {
        let rig = game.rig_toml().unwrap();
        for (key, before) in [("camera = \"", "[cameras."), ("stage = \"", "kind = \"")] {
            for rest in game.captions_toml().split(key).skip(1) {
                let name = rest.split('"').next().unwrap();
                assert!(rig.contains(&format!("{before}{name}")), "{}: {name}", game.name);
            }
        }
    }
}

#[test]
fn a_stage_that_does_nothing_has_no_caption() {
    const CAPTION: &str = "Widening the lens for speed";
    let adventure = &GAMES[0];
    assert!(shown(adventure, |_| {}).contains(CAPTION));
    let rig = adventure.rig_toml().unwrap().replace("when = \"sprint\"", "when = \"never\"");
    assert!(!shown(adventure, |run| run.rig = Rig::from_toml(&rig).unwrap()).contains(CAPTION));
}

#[test]
fn a_player_can_turn_them_off() {
    assert_eq!(shown(&GAMES[0], |run| run.preferences.captions = false), BTreeSet::new());
}
