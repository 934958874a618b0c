//! A rig's contract, and the names on which a game and its rig disagree.

use serde_json::Value;
use sightline_camera::cues::CueKind;
use sightline_camera::report::Fault;
use sightline_camera::rig::Registry;
use sightline_camera::stages::{Context, Shot, Slot, Stage};
use sightline_camera::{Camera, Cues, Rig, Target};

use crate::bench::*;
use crate::specimens;

fn listed(rig: &Rig) -> Vec<String> {
    rig.contract().cues.iter().map(|cue| format!("{} {}", cue.kind, cue.name)).collect()
}

fn warnings(text: &str, publish: impl FnOnce(&mut Cues)) -> Vec<String> {
    let mut cues = Cues::default();
    publish(&mut cues);
    rig(text).contract().mismatches(&cues).iter().map(ToString::to_string).collect()
}

#[test]
fn a_contract_lists_each_name_once_with_its_kind_and_its_readers() {
    let rig = rig("
        one_shot = 'cinematic'
        limits = [{ kind = 'fade', group = 'party' }]
        effects = [{ kind = 'shake', max_deg = { signal = 'fear' } }]
        [cameras.rail]
        follow = 'hero'
        look_at = 'boss'
        when = 'aim && (speed > 3 || !crouch)'
        lens = { vfov_deg = { state = 'sprint', curve = [[0, 50], [1, 60]] } }
        body = { kind = 'dolly', path = 'track', ride = { signal = 'along' } }
        lens_stages = [{ kind = 'widen', when = 'aim' }]
        limits = [{ kind = 'confine_view', bounds = 'room' }]
        [cameras.still]
        zone = 'hall'
        [cameras.both]
        mix = [{ camera = 'rail', signal = 'calm' }]");
    let wanted = "target boss, target hero, target player, state aim, state cinematic, state crouch, \
                  state sprint, signal along, signal calm, signal fear, signal speed, group party, \
                  zone hall, bounds room, path track";
    assert_eq!(listed(&rig).join(", "), wanted);
    let cues = rig.contract().cues;
    assert_eq!(cues[3].describe_readers(), "when in rail; widen in rail");
    assert_eq!(cues[11].describe_readers(), "fade in the rig");
}

/// The schema comes from the stages' fields, so it finds a key that `Stage::reads` has missed.
#[test]
fn every_name_that_a_built_in_stage_accepts_is_in_the_contract() {
    let schema: Value = serde_json::from_str(Rig::SCHEMA).unwrap();
    let is_text = |key: &Value| key["type"].to_string().contains("string") && key["enum"].is_null();
    let mut names = 0;
    for (slot, kind) in Registry::default().kinds() {
        let keys = &schema["definitions"][format!("{}.{kind}", slot.key())]["properties"];
        for (key, described) in keys.as_object().unwrap() {
            let value = match () {
                () if is_text(described) => "'marked'",
                () if is_text(&described["items"]) => "['other', 'marked']",
                () => continue,
            };
            let stage = format!("{} = {{ kind = '{kind}', {key} = {value} }}", slot.key());
            let rig = rig(&format!("[cameras.a]\nfollow = 'player'\n{stage}"));
            assert!(listed(&rig).iter().any(|cue| cue.contains(" marked")), "{kind}.{key}");
            assert!(rig.contract().unlisted_stages.is_empty());
            names += 1;
        }
    }
    assert!(names > 40, "{names}");
}

/// A name that was listed under the wrong kind would be left out here.
#[test]
fn a_game_that_publishes_only_the_contract_gets_the_same_views() {
    for specimen in specimens::all() {
        let mut everything = specimen.bench;
        let mut only_listed = everything.clone();
        let contract = everything.brain.rig().contract();
        for frame in 0..20 {
            specimens::publish(
                &mut everything,
                specimens::weave(f64::from(frame) * DT),
                v(0., 0., 0.),
            );
            let from = everything.brain.cues();
            let mut to = Cues::default();
            for cue in &contract.cues {
                let (name, text) = (&cue.name, cue.name.as_str());
                match cue.kind {
                    CueKind::Target => from.target(name).map_or((), |it| to.set_target(text, *it)),
                    CueKind::State => to.set_state(text, from.state(name)),
                    CueKind::Signal => {
                        from.try_signal(name).map_or((), |it| to.set_signal(text, it))
                    }
                    CueKind::Group => to.set_group(text, from.group(name).to_vec()),
                    CueKind::Zone => to.set_zone(text, from.zone(name).to_vec()),
                    CueKind::Bounds => to.set_bounds(text, from.bounds(name).to_vec()),
                    _ => to.set_path(text, from.path(name).to_vec()),
                }
            }
            *only_listed.cues() = to;
            assert_eq!(everything.step(DT).pose, only_listed.step(DT).pose, "{}", specimen.name);
        }
    }
}

const TWO_STATES: &str = "[cameras.a]\nwhen = 'aim'\n[cameras.b]\nwhen = 'crouch'";

#[test]
fn an_unread_name_gets_the_nearest_that_is_read() {
    let found = warnings(TWO_STATES, |cues| {
        cues.set_state("aimm", true);
        cues.set_state("victory", false);
        cues.set_signal("crouch", 1.0);
    });
    let wanted = [
        "the state `aimm` is published, but the rig never reads it; did you mean `aim`?",
        "the state `victory` is published, but the rig never reads it",
        "the signal `crouch` is published, but the rig never reads it; did you mean the state `crouch`?",
    ];
    assert_eq!(found, wanted);
}

#[test]
fn a_name_that_is_not_published_is_reported_only_as_a_near_miss() {
    let with = |read: &str, published: &str| {
        let rig = format!("[cameras.a]\nwhen = '{published}'\n[cameras.b]\nwhen = '{read}'");
        warnings(&rig, |cues| cues.set_state(published, true))
    };
    for slip in ["lock_onn", "lok_on", "lock_no", "lock_in", "LockOn", "lock-on"] {
        let wanted = format!(
            "the rig reads the state `{slip}`, which is not published; did you mean `lock_on`?"
        );
        assert_eq!(with(slip, "lock_on"), [wanted]);
    }
    for (read, published) in
        [("crouch", "aim"), ("player2", "player"), ("room_b", "room_a"), ("lock_off", "lock_on")]
    {
        assert_eq!(with(read, published), [""; 0]);
    }
}

#[test]
fn a_carrier_is_in_use_though_no_rig_names_it() {
    let found = warnings("[cameras.a]\nfollow = 'player'", |cues| {
        let mut player = Target::at(v(0., 0., 0.));
        player.carrier = Some(sightline_camera::cues::Carrier::named("lift"));
        cues.set_target("player", player);
        cues.set_target("lift", Target::at(v(0., 0., 0.)));
        cues.set_target("crate", Target::at(v(0., 0., 0.)));
    });
    assert_eq!(found, ["the target `crate` is published, but the rig never reads it"]);
}

#[test]
fn a_custom_stage_that_lists_nothing_may_read_anything() {
    #[derive(Clone, Debug)]
    struct Secret;
    impl Stage for Secret {
        fn step(&mut self, _: &mut Shot, _: &mut Context<'_>) -> Result<(), Fault> {
            Ok(())
        }
    }
    let camera = Camera::new("a").when("aim", 1).stage(Slot::Lens, Secret);
    let contract = Rig::builder().camera(camera).build().unwrap().contract();
    assert_eq!(contract.unlisted_stages, ["Secret"]);

    let mut cues = Cues::default();
    cues.set_signal("steering", 1.0);
    cues.set_state("aimm", true);
    let found: Vec<_> = contract.mismatches(&cues).iter().map(ToString::to_string).collect();
    assert_eq!(
        found,
        ["the rig reads the state `aim`, which is not published; did you mean `aimm`?"]
    );
}
