//! What a tool can learn of a brain's stages, and do to them.

use sightline_camera::directors::Visitor;
use sightline_camera::{Frame, Look, Rig};

use crate::bench::{Bench, DT, near, v, xy};

fn chase() -> Bench {
    let mut bench = Bench::camera(
        "goal = [{ kind = 'pivot', height = 1 }, { kind = 'pivot', height = 0.5 }]
         body = { kind = 'follow', offset = [0, 3, 4] }
         aim = { kind = 'look_at' }
         lens_stages = [{ kind = 'widen', when = 'sprint', by_deg = 7 }]",
    );
    bench.brain.set_debug(true);
    bench.state("sprint", true).after(2.0);
    bench
}

#[test]
fn each_stage_tells_what_it_did() {
    let bench = chase();
    let did: Vec<_> = bench.brain.stages().collect();
    let names: Vec<_> = did.iter().map(|it| (it.name, it.id.place)).collect();
    assert_eq!(names, [("pivot", 0), ("pivot", 1), ("follow", 0), ("look_at", 0), ("widen", 0)]);
    // Looking down the long side of a 3, 4, 5 triangle is a turn of atan(3/4).
    let expected = [
        v(1.0, 0.0, 0.0),
        v(0.5, 0.0, 0.0),
        v(5.0, 0.0, 0.0),
        v(0.0, 36.8699, 0.0),
        v(0.0, 0.0, 7.0),
    ];
    for (did, expected) in did.iter().zip(expected) {
        near(v(did.moved, did.turned_deg, did.widened_deg), expected, 1e-3);
    }
}

#[test]
fn a_stage_that_is_off_does_nothing_until_it_is_on_again() {
    let mut bench = chase();
    let stages: Vec<_> = bench.brain.stages().map(|it| it.id.clone()).collect();
    bench.brain.switch_stage(&stages[1], false);
    near(bench.after(0.1).pose.position, v(0.0, 4.0, 4.0), 1e-9);
    bench.brain.switch_stage(&stages[1], true);
    near(bench.after(0.1).pose.position, v(0.0, 4.5, 4.0), 1e-9);

    bench.brain.switch_stage(&stages[2], false);
    near(bench.place(v(9.0, 0.0, 0.0)).after(0.1).pose.position, v(0.0, 4.5, 4.0), 1e-9);
}

#[test]
fn a_paused_camera_is_measured_and_drawn_and_shows_a_switch() {
    let mut bench = Bench::camera(
        "goal = [{ kind = 'pivot', height = 1.5 }]
         body = { kind = 'orbit', distance = 4 }
         limits = [{ kind = 'collide' }]",
    );
    let before = bench.after(1.0).pose;
    bench.time_scale = 0.0;
    bench.brain.set_debug(true);
    assert_eq!(bench.after(0.1).pose, before);
    let pivot = bench.brain.stages().next().unwrap().clone();
    near(pivot.moved, 1.5, 1e-9);
    assert!(bench.brain.debug_shapes().iter().any(|shape| shape.stage == Some("collide")));

    bench.brain.switch_stage(&pivot.id, false);
    near(bench.step(DT).pose.position, before.position - v(0.0, 1.5, 0.0), 1e-6);
}

#[test]
fn any_one_stage_of_any_built_in_rig_can_be_off() {
    for name in Rig::builtin_names() {
        let mut bench = Bench::with(&Rig::builtin(name).unwrap());
        bench.step(DT);
        for stage in bench.brain.stages().map(|it| it.id.clone()).collect::<Vec<_>>() {
            let mut bench = bench.clone();
            bench.brain.switch_stage(&stage, false);
            let views = bench.run_along(0.5, |t| v(4.0 * t, 0.0, 0.0));
            assert!(views.iter().all(|view| view.pose.is_finite()), "{name}: {stage:?}");
            assert!(
                bench.brain.stages().all(|it| it.is_on != (it.id == stage)),
                "{name}: {stage:?}"
            );
        }
    }
}

#[test]
fn a_visitor_shows_as_much_as_an_orthographic_host_and_stays_on_its_tether() {
    let mut host = Bench::camera(
        "lens = { ortho_height = 20 }\nbody = { kind = 'follow', offset = [0, 0, 10] }\naim = { kind = 'look_at' }",
    );
    host.step(DT);
    let mut visitor = Visitor::photographer(host.brain.view(), Some(v(0.0, 0.0, 0.0)), &host.world);
    near(visitor.update(&host.brain, &Frame::new(DT)).lens.vfov_deg, 90.0, 1e-6);

    let mut back = Look::default();
    back.movement = xy(0.0, -1.0);
    (0..600).for_each(|_| _ = visitor.update(&host.brain, &Frame::new(DT).look(back)));
    near(visitor.brain().view().pose.position, v(0.0, 0.0, 30.0), 1e-6);
}

#[test]
fn a_visitor_ignores_a_subject_that_is_not_finite() {
    let host = chase();
    let [lost, none] = [Some(v(f64::NAN, 0.0, 0.0)), None].map(|subject| {
        let mut visitor = Visitor::photographer(host.brain.view(), subject, &host.world);
        visitor.update(&host.brain, &Frame::new(DT))
    });
    assert_eq!(lost, none);
}

#[test]
fn a_visitor_starts_from_a_view_whose_lens_is_not_finite() {
    let host = chase();
    let mut view = *host.brain.view();
    view.lens.near = f64::NAN;
    view.lens.far = f64::NAN;
    view.lens.vfov_deg = f64::NAN;
    let mut visitor = Visitor::photographer(&view, None, &host.world);
    let seen = visitor.update(&host.brain, &Frame::new(DT));
    near(seen.pose.position, view.pose.position, 1e-9);
    assert!(seen.lens.near > 0.0 && seen.lens.vfov_deg > 0.0);
}

#[test]
fn a_stage_is_labelled_with_its_kind_however_it_was_added() {
    use sightline_camera::report::Fault;
    use sightline_camera::rig::Registry;
    use sightline_camera::stages::{Context, Shot, Slot, Stage, aim::PanTilt};
    use sightline_camera::{Brain, Camera, Rig};

    #[derive(Clone, Debug, serde::Deserialize)]
    struct Custom {}
    impl Stage for Custom {
        fn step(&mut self, _: &mut Shot, _: &mut Context<'_>) -> Result<(), Fault> {
            Ok(())
        }
    }
    let labels = |rig: Rig| Brain::new(&rig).stages().map(|stage| stage.name).collect::<Vec<_>>();

    let registry = Registry::default().with::<Custom>(Slot::Lens, "my_kind");
    let file = Rig::from_toml_with("cameras.a.lens_stages = { kind = 'my_kind' }", &registry);
    assert_eq!(labels(file.unwrap()), ["my_kind"]);
    let camera = Camera::new("a").stage(Slot::Aim, PanTilt::default()).stage(Slot::Lens, Custom {});
    assert_eq!(labels(Rig::builder().camera(camera).build().unwrap()), ["pan_tilt", "Custom"]);
}
