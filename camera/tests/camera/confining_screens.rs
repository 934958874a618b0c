//! What stays in view when the screen is narrow, or a group is too wide for it.

use glam::DVec3;
use sightline_camera::audit::Kind;
use sightline_camera::{Rig, Target, View};

use crate::audited::Audited;
use crate::bench::*;
use crate::specimens::{self, Specimen, publish, weave};

#[test]
fn a_phone_shows_at_least_half_the_width_of_a_monitor() {
    for Specimen { name, bench, .. } in specimens::all() {
        let [phone, monitor] = [9.0 / 19.5, 16.0 / 9.0].map(|aspect| {
            let mut bench = Bench { aspect, ..bench.clone() };
            publish(&mut bench, weave(0.0), DVec3::ZERO);
            let lens = bench.after(0.2).lens;
            if lens.is_orthographic() { lens.ortho_height * aspect } else { lens.hfov_deg(aspect) }
        });
        assert!(phone >= monitor / 2.0, "{name}: {phone} against {monitor}");
    }
}

fn shows(view: &View, feet: DVec3) -> bool {
    view.project(feet + DVec3::Y * 0.9).is_some_and(|screen| screen.abs().max_element() <= 1.0)
}

#[test]
fn when_one_member_strays_too_far_the_rest_stay_in_view() {
    let orbit = "[cameras.main]\ngoal = [{ kind = 'group' }]\naim = { kind = 'look_at' }\n\
                 body = { kind = 'follow', offset = [0, 9, 14] }";
    let [platformer, arpg] = ["platformer", "arpg"].map(|name| Rig::builtin_toml(name).unwrap());
    for (text, away) in [
        (platformer, DVec3::NEG_X),
        (platformer, DVec3::Y),
        (arpg, DVec3::X),
        (arpg, v(0.7, 0.0, 0.7)),
        (orbit, DVec3::X),
        (orbit, DVec3::NEG_Z),
        (orbit, DVec3::Z),
    ] {
        // Of two members, the first stays in view.
        for (staying, aspect) in [(1, 1.5), (2, 9.0 / 16.0), (3, 32.0 / 9.0)] {
            let mut bench = Bench { aspect, ..Bench::new(text) };
            bench.state("together", true);
            let home = |id: u32| v(f64::from(id), 0.0, 0.0);
            // Out by 140 m, and back.
            for frame in 0..1200 {
                let out = (frame.min(840 - frame).max(0) as f64) * 20.0 * DT;
                let others = (0..staying).map(|id| Target::at(home(id)).with_id(id.into()));
                bench.cues().set_group("party", others.chain([Target::at(away * out).with_id(9)]));
                let view = bench.step(DT);
                assert!((0..staying).all(|id| shows(&view, home(id))), "{away}, {staying}, {out}");
            }
            let mean = (0..staying).map(home).sum::<DVec3>() / f64::from(staying + 1);
            let mut together = Bench { aspect, ..Bench::new(text) };
            together.state("together", true).cues().set_group("party", [Target::at(mean)]);
            near(bench.step(DT).pose.position, together.step(DT).pose.position, 0.01);
        }
    }
}

#[test]
fn a_stray_is_a_subject_until_it_leaves_and_then_only_if_no_majority_stays() {
    for (name, group) in [("platformer", "party"), ("fighting", "fighters")] {
        for (staying, wanted) in [(1, 1), (2, 0)] {
            let mut run = Audited::new(Bench::with(&Rig::builtin(name).unwrap()));
            run.bench.state("together", true).state("free_for_all", true);
            for frame in 0..600 {
                let stray = Target::at(v(5.0 + 12.0 * DT * f64::from(frame), 0.0, 0.0)).with_id(9);
                let homes =
                    (0..staying).map(|id| Target::at(v(2.0 * id as f64, 0.0, 0.0)).with_id(id));
                run.bench.cues().set_group(group, homes.chain([stray]));
                let view = run.step(DT);
                assert!(frame < 599 || shows(&view, DVec3::ZERO), "{name}, {staying}");
            }
            let findings = run.findings(Kind::ALL);
            assert_eq!(findings.len(), wanted, "{name}, {staying}: {findings:?}");
        }
    }
}
