//! The whole of `adventure`'s camera among the walls of its keep, against one of rapier's sphere sweeps
//! in the same place.

use std::hint::black_box;
use std::process::ExitCode;

use criterion::Criterion;
use glam::DVec3;
use sightline_benches::footprint::hold_to_budgets;
use sightline_benches::median_ns;
use sightline_camera::{Brain, Frame, Layer, Target, WorldQuery};
use sightline_engine::frame::{Display, Drawing, Host, Players, Run};
use sightline_sim::physics::CameraWorld;
use sightline_sim::tick::Setup;

const FPS: f64 = 60.0;
const PROBE_M: f64 = 0.25;
const BOOM_M: f64 = 4.0;

/// The hero and the camera's boom, on each frame of a demo.
#[derive(Default)]
struct Walk(Vec<(Target, [DVec3; 2])>);

impl Host for Walk {
    fn cues(&mut self, _index: usize, brain: &Brain, _frame: &Frame<'_>) {
        let hero = brain.cues().target(&"player".into());
        let boom = brain.subjects().first().map(|pivot| [*pivot, brain.view().unshaken.position]);
        self.0.extend(hero.copied().zip(boom));
    }
}

fn main() -> ExitCode {
    let game =
        sightline_games::GAMES.iter().find(|game| game.name == "adventure").expect("it is listed");
    let (rig, level) = (game.rig().expect("it has a rig"), game.level(1).expect("and a level"));
    let mut run = Run::new(Setup::new(1, 1).with_switch("no-opening"), rig.clone());
    run.players = Players::Bots;
    run.ends_at_outcome = true;
    run.display = Display::Headless { fps: FPS, drawing: Drawing::Nothing };
    let mut walk = Walk::default();
    game.play(run, &mut walk).expect("the demo plays");
    let world = CameraWorld::new(&level);

    let criterion = &mut Criterion::default().configure_from_args();
    let sweep = |[pivot, eye]: [DVec3; 2]| world.sweep(pivot, eye, PROBE_M, Layer::Solid);
    let booms = walk
        .0
        .iter()
        .map(|(_, [pivot, eye])| [*pivot, *pivot + (eye - pivot).normalize() * BOOM_M]);
    let (blocked, clear): (Vec<_>, Vec<_>) = booms.partition(|boom| sweep(*boom).is_some());
    let [blocked, clear] =
        [("meets a wall", blocked), ("meets nothing", clear)].map(|(kind, booms)| {
            let mut booms = booms.iter().cycle();
            median_ns(criterion, &format!("walls/a sweep that {kind}"), || {
                black_box(sweep(*booms.next().expect("the walk has both kinds")));
            })
        });
    let (mut brain, mut frames) = (Brain::new(&rig), walk.0.iter().cycle());
    let update = median_ns(criterion, "walls/a whole update", || {
        brain.cues_mut().set_target("player", frames.next().expect("it cycles").0);
        black_box(brain.update(&Frame::new(1.0 / FPS).world(&world)));
    });
    let ratio = |sweep: Option<f64>| Some(update? / sweep?);
    if let Some(ratio) = ratio(clear) {
        println!("an update ÷ a sweep that meets nothing: {ratio:.2}");
    }
    hold_to_budgets(&[("an update ÷ a sweep that meets a wall", ratio(blocked), 10.0)])
}
