//! One camera with no brain.

use glam::DVec3;
use sightline_camera::query::Blocks;
use sightline_camera::report::Fault;
use sightline_camera::{Brain, Cues, Frame, Look, Solo, Target};

use crate::bench::*;
use crate::specimens::weave;

const RIG: &str = "
    [cameras.chase]
    follow = 'player'
    body = { kind = 'follow', offset = [0, 2, 5], damping_s = 0.5 }
    aim = { kind = 'look_at' }
    [cameras.orbit]
    follow = 'player'
    goal = [{ kind = 'pivot' }]
    body = { kind = 'orbit', damping_s = 0.3 }
    lens_stages = [{ kind = 'widen', when = 'sprint' }]
    [cameras.part]
    [cameras.both]
    sequence = [{ camera = 'part', hold_s = 1 }]";

/// A sprint, a warp, a correction, an origin shift and a target that is lost, in two seconds.
fn publish(cues: &mut Cues, frame: u32) {
    let (mut player, jump) = (weave(f64::from(frame) * DT), v(500.0, 0.0, 40.0));
    player.position += jump * f64::from(u32::from(frame >= 30) + u32::from(frame >= 70));
    cues.set_target("player", if frame == 100 { Target::at(DVec3::NAN) } else { player });
    cues.set_state("sprint", frame > 10);
    match frame {
        30 => cues.warp("player", jump),
        50 => cues.correct("player", DVec3::X),
        70 => cues.shift_origin(jump),
        _ => {}
    }
}

#[test]
fn its_shot_is_a_brain_s_bit_for_bit_and_it_allocates_nothing() {
    let rig = rig(RIG);
    for name in ["chase", "orbit"] {
        let (mut solo, mut brain) = (Solo::new(&rig, name).unwrap(), Brain::new(&rig));
        brain.set_priority(name, 1).unwrap();
        let frame = Frame::new(DT).look(Look::stick(xy(0.6, 0.1)));
        for number in 0..120 {
            publish(solo.cues_mut(), number);
            publish(brain.cues_mut(), number);
            let (shot, view) = (*solo.update(&frame), *brain.update(&frame));
            assert_eq!((shot.pose, shot.lens), (view.pose, view.lens), "{name}, frame {number}");
            assert!(number == 0 || shot.cut == view.cut, "{name}, frame {number}");
            let is_lost =
                solo.diagnostics().iter().any(|it| matches!(it.fault, Fault::NonFiniteTarget(_)));
            assert_eq!(is_lost, number == 100);
        }
        let again = || {
            for number in 0..120 {
                publish(solo.cues_mut(), number);
                solo.update(&frame);
            }
        };
        assert_eq!(crate::allocator::count(again), 0);
    }
}

#[test]
fn a_shot_says_that_it_is_walled_in_until_it_first_finds_room() {
    let keys = "follow = 'player'\nbody = { kind = 'orbit' }\nlimits = [{ kind = 'collide' }]";
    let mut solo = Solo::new(&rig(&format!("[cameras.orbit]\n{keys}")), "orbit").unwrap();
    solo.cues_mut().set_target("player", Target::at(DVec3::ZERO));
    let slot = Blocks::new([-1.0, 0.02].map(|x| block([x, -50.0, -50.0], [x + 0.98, 50.0, 50.0])));
    let frames = [Frame::new(DT).world(&slot), Frame::new(DT), Frame::new(DT).world(&slot)];
    assert_eq!(frames.map(|frame| solo.update(&frame).status.walled_in), [true, false, false]);
}

#[test]
fn only_a_camera_with_stages_runs_alone() {
    for name in ["both", "chaise"] {
        let error = Solo::new(&rig(RIG), name).unwrap_err().to_string();
        assert_eq!(error, format!("the rig has no camera with its own stages named `{name}`"));
    }
}
