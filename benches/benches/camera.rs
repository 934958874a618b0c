//! A follow, damp and look-at camera against the same one in dolly, and the cost of idle cameras.

use std::hint::black_box;
use std::process::ExitCode;

use criterion::Criterion;
use dolly::prelude::{Arm, CameraRig, LookAt, Position, Smooth};
use glam::DVec3;
use sightline_benches::footprint::hold_to_budgets;
use sightline_benches::{median_ns, uneven_frames};
use sightline_camera::stages::{Slot, aim, body};
use sightline_camera::{Brain, Camera, Frame, Rig, Solo, Target};

const OFFSET: DVec3 = DVec3::new(0.0, 2.0, 5.0);
const IDLE_CAMERAS: u32 = 1000;

fn rig(idle_cameras: u32) -> Rig {
    let chase = |name: &str| {
        Camera::new(name)
            .follow("player")
            .stage(Slot::Body, body::Follow::new(OFFSET, 0.5))
            .stage(Slot::Aim, aim::LookAt::default())
    };
    let idle =
        (0..idle_cameras).map(|n| format!("idle {n}")).map(|name| chase(&name).when(&name, 1));
    let rig = idle.fold(Rig::builder().camera(chase("chase")), |rig, camera| rig.camera(camera));
    rig.build().expect("a valid rig")
}

/// Like dolly's rig, it is one camera with nothing to choose or blend.
fn solo() -> impl FnMut() {
    let (mut solo, mut next) =
        (Solo::new(&rig(0), "chase").expect("the rig has it"), uneven_frames());
    move || {
        let (dt, position) = next();
        solo.cues_mut().set_target("player", Target::at(position));
        black_box(solo.update(&Frame::new(dt)));
    }
}

fn brain(idle_cameras: u32) -> impl FnMut() {
    let (mut brain, mut next) = (Brain::new(&rig(idle_cameras)), uneven_frames());
    move || {
        let (dt, position) = next();
        brain.cues_mut().set_target("player", Target::at(position));
        black_box(brain.update(&Frame::new(dt)));
    }
}

fn dolly() -> impl FnMut() {
    let mut rig: CameraRig = CameraRig::builder()
        .with(Position::new([0.0; 3]))
        .with(Smooth::new_position(0.87))
        .with(Arm::new(OFFSET.as_vec3().to_array()))
        .with(LookAt::new([0.0; 3]))
        .build();
    let mut next = uneven_frames();
    move || {
        let (dt, position) = next();
        let position = position.as_vec3().to_array();
        rig.driver_mut::<Position>().position = position.into();
        rig.driver_mut::<LookAt>().target = position.into();
        black_box(rig.update(dt as f32));
    }
}

fn main() -> ExitCode {
    let criterion = &mut Criterion::default().configure_from_args();
    let theirs = median_ns(criterion, "chase/dolly", dolly());
    let solo = median_ns(criterion, "chase/sightline", solo());
    let alone = median_ns(criterion, "chase/sightline in a brain", brain(0));
    let crowded = median_ns(criterion, "chase/sightline beside idle cameras", brain(IDLE_CAMERAS));
    let ratio = |ours: Option<f64>| ours.zip(theirs).map(|(ours, theirs)| ours / theirs);
    let idle_ns =
        crowded.zip(alone).map(|(crowded, alone)| (crowded - alone) / f64::from(IDLE_CAMERAS));
    hold_to_budgets(&[
        ("our time ÷ dolly's", ratio(solo), 0.5),
        ("the same with a whole brain round the camera", ratio(alone), 1.0),
        ("nanoseconds for an idle camera", idle_ns, 5.0),
    ])
}
