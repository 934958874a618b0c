//! The copies cover every built-in stage, and behave as the originals do.

use sightline_camera::rig::Registry;

use crate::copies;
use crate::specimens::{self, exercise};

#[test]
fn every_built_in_kind_has_a_copy() {
    let mut built_in: Vec<_> = Registry::default().kinds().collect();
    let mut copied = copies::KINDS.to_vec();
    built_in.sort();
    copied.sort();
    assert_eq!(copied, built_in);
}

#[test]
fn the_copies_give_the_same_views_as_the_built_in_stages() {
    let mut compared = 0;
    for (original, copy) in specimens::all().zip(specimens::all_from(copies::registry())) {
        let views = exercise(copy.bench, |_| {});
        assert!(views == exercise(original.bench, |_| {}), "{}", original.name);
        compared += 1;
    }
    assert!(compared > copies::KINDS.len());
}

#[cfg(feature = "clips")]
#[test]
fn the_copy_of_play_shows_its_clip() {
    use sightline_camera::clips::{Channel, Clip};
    use sightline_camera::math::Easing;
    use sightline_camera::stages::Slot;
    use sightline_camera::{Camera, Rig};

    use crate::bench::{Bench, DT, near};

    let clip = Clip::builder("slide", 2.0).key(Channel::X, 0.0, 0.0, Easing::Linear).key(
        Channel::X,
        2.0,
        8.0,
        Easing::Linear,
    );
    let clip = clip.build().unwrap();
    let play = copies::clips_play::Play::new(clip.camera(None).unwrap(), "time");
    let rig = Rig::builder().camera(Camera::new("main").stage(Slot::Lens, play)).build().unwrap();
    let mut bench = Bench::with(&rig);
    bench.cues().set_signal("time", 0.5);
    near(bench.step(DT).pose.position.x, 2.0, 1e-9);
}
