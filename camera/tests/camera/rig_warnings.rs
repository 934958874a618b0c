//! Stages that can have no effect, values that are clamped, and cameras that never win.

use sightline_camera::rig::Registry;
use sightline_camera::stages::Slot;
use sightline_camera::{Rig, View};

use crate::bench::*;
use crate::specimens;

fn warnings(keys: &str) -> Vec<String> {
    let rig = rig(&format!("[cameras.a]\nfollow = 'player'\n{keys}"));
    rig.warnings().iter().map(ToString::to_string).collect()
}

#[test]
fn each_fault_is_named_with_its_place() {
    for (keys, wanted) in [
        (
            "steer = [{ kind = 'hard_lock' }]\nbody = { kind = 'follow' }\naim = { kind = 'look_at' }",
            "cameras.a.steer.0: `hard_lock` can have no effect with the body `follow`",
        ),
        (
            "body = { kind = 'orbit', distance = 1.5, range = [2, 6] }",
            "cameras.a.body.distance: `distance` of 1.5 is outside `range`, 2 to 6, so it is clamped to 2",
        ),
        ("body = { kind = 'pan', distance = 99, range = [12, 90] }", "clamped to 90"),
        (
            "body = { kind = 'orbit', range = [2, 6], distance = { signal = 's', curve = [[0, 3], [1, 7]] } }",
            "`distance` of 7 is outside",
        ),
        (
            "body = { kind = 'orbit' }\nlook = { pitch_deg = [-30, 0], start_deg = [0, 10] }",
            "cameras.a.look.start_deg: `start_deg` of 10 is outside `pitch_deg`",
        ),
        (
            "body = { kind = 'orbit' }\nsteer = [{ kind = 'whiskers' }, { kind = 'recenter', pitch_deg = -89 }]",
            "cameras.a.steer.1.pitch_deg: `pitch_deg` of -89 is outside `look.pitch_deg`",
        ),
        ("body = { kind = 'fixed' }\ngoal = [{ kind = 'look_ahead' }]", "it moves the goal"),
        ("body = { kind = 'follow' }\ngoal = [{ kind = 'horizon' }]", "it turns the goal"),
        ("body = { kind = 'free' }\nlimits = [{ kind = 'collide' }]", "use `slide`"),
        ("lens = { ortho_height = 9 }\nlens_stages = [{ kind = 'widen' }]", "orthographic"),
        ("lens_stages = [{ kind = 'perspective' }]", "set `lens.ortho_height`"),
        ("lens_stages = [{ kind = 'widen', by_deg = 0 }]", "while `by_deg` is 0"),
        (
            "amounts = { sway = 0 }\n[[effects]]\nkind = 'handheld'",
            "effects.0: `handheld` can have",
        ),
        (
            "priority = 5\n[cameras.b]\nwhen = 'aim'",
            "cameras.b.priority: this camera can never win",
        ),
    ] {
        let found = warnings(keys);
        assert!(found.len() == 1 && found[0].contains(wanted), "{keys}\n{found:?}");
    }
}

#[test]
fn a_rig_that_works_has_no_warning() {
    for keys in [
        "body = { kind = 'orbit', distance = 2, range = [2, 6] }",
        "body = { kind = 'orbit', fit = 0.8, range = [5, 9] }",
        "body = { kind = 'orbit', range = [2, 6], distance = { signal = 'slider' } }",
        "body = { kind = 'follow' }\naim = { kind = 'pan_tilt' }\nsteer = [{ kind = 'aim_assist' }]",
        "body = { kind = 'follow', axes = 'target' }\ngoal = [{ kind = 'horizon' }]",
        "lens_stages = [{ kind = 'widen', by_deg = { signal = 'rush' } }]",
        "lens = { ortho_height = 9 }\nlens_stages = [{ kind = 'perspective' }, { kind = 'widen' }]",
        "amounts = { sway = 0 }\n[cameras.b]\n[[effects]]\nkind = 'handheld'",
        "[cameras.b]\nwhen = 'aim'",
        "priority = 5\n[cameras.pushed]",
    ] {
        assert_eq!(warnings(keys), [""; 0], "{keys}");
    }
    for name in Rig::builtin_names() {
        assert_eq!(Rig::builtin(name).unwrap().warnings(), [], "{name}");
    }
}

/// Every kind of stage is tried with every body. Where that gives a warning, it must be true.
#[test]
fn removing_a_stage_that_can_have_no_effect_changes_no_view() {
    let play = |rig: &Rig| -> Vec<View> {
        let mut bench = Bench::with(rig).among([block([-40., -1., 1.], [40., 9., 2.])]);
        bench.state("sprint", true).state("long_lens", true).look.cursor = Some(xy(0.9, 0.5));
        let frame = |frame: u32| {
            specimens::publish(&mut bench, specimens::weave(f64::from(frame) * 0.1), v(0., 0., 0.));
            bench.step(0.1)
        };
        (0..15).map(frame).collect()
    };
    let kinds: Vec<_> = Registry::default().kinds().collect();
    let table = |slot, kind| format!("{{ kind = '{kind}', {} }}", specimens::settings(slot, kind));
    let mut warned = 0;
    for (_, body) in kinds.iter().filter(|(slot, _)| *slot == Slot::Body) {
        let body = table(Slot::Body, *body);
        let plain = format!(
            "[cameras.a]\nfollow = 'player'\naim = {{ kind = 'look_at' }}\nbody = {body}\n"
        );
        let without = play(&rig(&plain));
        for &(slot, kind) in
            kinds.iter().filter(|(slot, _)| !matches!(slot, Slot::Body | Slot::Aim))
        {
            let with = rig(&format!("{plain}{} = [{}]", slot.key(), table(slot, kind)));
            if !with.warnings().is_empty() {
                warned += 1;
                let views = play(&with).into_iter().zip(&without);
                let is_same = |(a, b): (View, &View)| a.pose == b.pose && a.lens == b.lens;
                assert!(views.into_iter().all(is_same), "{kind} with {body}");
            }
        }
    }
    assert!(warned > 80, "{warned}");
}
