//! Whatever a game can change in one step is eased, or flagged as a cut, by every stage and every
//! built-in camera.

use glam::{DQuat, DVec3};
use sightline_camera::math::Cuboid;
use sightline_camera::{Cues, Name, Target};

use crate::audited::{Audited, DISCONTINUITIES};
use crate::bench::*;
use crate::specimens::{self, Specimen, publish};

const OTHERS: [&str; 5] = ["enemy", "boss", "opponent", "foe", "npc"];
const GROUPS: [&str; 3] = ["party", "showdown", "enemies"];

/// Changes the cues that have just been published.
type Change = fn(&mut Cues);

const CHANGES: [(&str, Change); 17] = [
    ("all crouch", |cues| edit_all(cues, |it| it.sized(it.height * 0.55, it.radius))),
    ("all grow", |cues| edit_all(cues, |it| it.sized(it.height * 2.0, it.radius * 2.0))),
    ("all turn", |cues| edit_all(cues, |it| it.facing(130.0))),
    ("all fall over", |cues| edit_all(cues, |it| it.rotated(DQuat::from_rotation_x(1.5)))),
    ("all leave the ground", |cues| edit_all(cues, |it| it.grounded(false))),
    ("the others are replaced", |cues| edit_targets(cues, &OTHERS, replaced)),
    ("the others go", |cues| OTHERS.iter().for_each(|name| cues.remove_target(name))),
    ("a member joins", |cues| edit_groups(cues, |members| members.push(replaced(members[0])))),
    ("a member leaves", |cues| edit_groups(cues, |members| _ = members.remove(0))),
    ("a member is replaced", |cues| edit_groups(cues, |members| members[0] = replaced(members[0]))),
    ("a member gains weight", |cues| edit_groups(cues, |members| members[0].weight = 6.0)),
    ("the members swap places in the list", |cues| edit_groups(cues, |members| members.reverse())),
    ("up tips", |cues| cues.set_up(v(1.0, 1.0, 0.0))),
    ("up turns over", |cues| cues.set_up(DVec3::NEG_Y)),
    ("bounds appear", |cues| {
        for name in ["level", "stage"] {
            cues.set_bounds(
                name,
                [(-1.0, -9.0), (70.0, -9.0), (70.0, 60.0), (-1.0, 60.0)].map(Into::into),
            );
        }
    }),
    ("the rail moves", |cues| cues.set_path("rail", [v(7.0, 3.0, 9.0), v(8.0, 3.0, -90.0)])),
    ("the zone moves", |cues| {
        cues.set_zone("level", [Cuboid::new(v(3.0, 1.0, 0.0), v(8.0, 30.0, 400.0))]);
    }),
];

fn replaced(mut target: Target) -> Target {
    target.position += v(-4.0, 0.0, -2.0);
    target.with_id(target.id + 100)
}

fn edit_targets(cues: &mut Cues, names: &[&str], edit: fn(Target) -> Target) {
    for name in names {
        let target = *cues.target(&Name::from(*name)).unwrap();
        cues.set_target(name, edit(target));
    }
}

fn edit_groups(cues: &mut Cues, edit: impl Fn(&mut Vec<Target>)) {
    for name in GROUPS {
        let mut members = cues.group(&name.into()).to_vec();
        edit(&mut members);
        cues.set_group(name, members);
    }
}

fn edit_all(cues: &mut Cues, edit: fn(Target) -> Target) {
    edit_targets(cues, &["player", "star"], edit);
    edit_targets(cues, &OTHERS, edit);
    edit_groups(cues, |members| members.iter_mut().for_each(|member| *member = edit(*member)));
}

/// The findings of a walk in which `change` applies from 0.5 s on.
fn walk(bench: Bench, change: Change, hz: u32) -> Vec<String> {
    let mut run = Audited::new(bench);
    let velocity = v(0.0, 0.0, -1.5);
    for frame in 0..hz * 3 / 2 {
        let player = Target::at(velocity * run.bench.t).moving(velocity);
        publish(&mut run.bench, player, DVec3::ZERO);
        if frame >= hz / 2 {
            change(run.bench.cues());
        }
        run.step(f64::from(hz).recip());
    }
    run.findings(&DISCONTINUITIES)
}

#[test]
fn every_camera_eases_or_cuts() {
    let rates: &[u32] =
        if std::env::var_os("SIGHTLINE_FULL").is_some() { &[30, 60, 240] } else { &[40] };
    let mut faults = Vec::new();
    for Specimen { name, bench, .. } in specimens::all() {
        for (what, change) in CHANGES {
            for &hz in rates {
                let findings = walk(bench.clone(), change, hz);
                faults.extend(findings.iter().map(|it| format!("{name}, {what}, {hz} Hz: {it}")));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
