//! The zones that a brain reports to a host's profiler.

use std::cell::RefCell;

use glam::DVec3;
use sightline_camera::{Brain, Frame, Profiler, Rig, Target};

/// Writes the zones as nested brackets.
#[derive(Default)]
struct Brackets(RefCell<String>);

impl Profiler for Brackets {
    fn begin_zone(&self, name: &str) {
        self.0.borrow_mut().extend(["(", name]);
    }

    fn end_zone(&self) {
        self.0.borrow_mut().push(')');
    }
}

const RIG: &str = "
    default_blend = { seconds = 1 }
    [cameras.near]
    follow = 'player'
    body = { kind = 'follow', offset = [0, 2, 4] }
    aim = { kind = 'look_at' }
    [cameras.far]
    priority = 1
    when = 'far'
    body = { kind = 'fixed', position = [0, 9, 9] }
";

#[test]
fn each_running_camera_has_a_zone_round_those_of_its_stages_and_the_view_is_the_same() {
    let mut brain = Brain::new(&Rig::from_toml(RIG).unwrap());
    let zones = |brain: &mut Brain| {
        let (profiler, frame) = (Brackets::default(), Frame::new(0.1));
        let unprofiled = *brain.clone().update(&frame);
        assert_eq!(brain.update(&frame.profiler(Some(&profiler))).pose, unprofiled.pose);
        profiler.0.into_inner()
    };
    // With no target the camera fails before its first stage, and its zone still ends.
    assert_eq!(zones(&mut brain), "(near)");
    brain.cues_mut().set_target("player", Target::at(DVec3::X));
    assert_eq!(zones(&mut brain), "(near(follow)(look_at))");

    brain.cues_mut().set_state("far", true);
    zones(&mut brain);
    let blend = zones(&mut brain);
    assert!(blend.contains("(near(follow)(look_at))") && blend.contains("(far(fixed))"), "{blend}");
}
