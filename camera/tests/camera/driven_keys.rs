//! Every real number in the schema can be driven, and acts as it does when it is fixed.

use fastrand::Rng;
use serde_json::{Value, json};
use sightline_camera::rig::Registry;
use sightline_camera::stages::Slot;
use sightline_camera::{Rig, View};

use crate::allocator;
use crate::bench::*;
use crate::specimens::{exercise, publish, stage_rig, weave};

/// These say how a shot starts, so a later change rightly does nothing.
const READ_ONCE: [&str; 3] = ["goal.scroll.lead", "body.side_on.yaw_deg", "look.start_deg"];

/// One numeric key, in a rig that uses it.
struct Key {
    name: String,
    rig: Value,
    /// A JSON pointer to the key's table in `rig`.
    table: String,
    key: String,
    schema: Value,
}

impl Key {
    fn rig_with(&self, value: Value) -> Result<Rig, String> {
        let mut rig = self.rig.clone();
        rig.pointer_mut(&self.table).unwrap()[&self.key] = value;
        Rig::from_toml(&toml::to_string(&rig).unwrap()).map_err(|error| error.to_string())
    }

    /// The value in the specimen, or else the default.
    fn usual(&self) -> &Value {
        let given = &self.rig.pointer(&self.table).unwrap()[&self.key];
        if given.is_null() { &self.schema["default"] } else { given }
    }
}

fn keys() -> Vec<Key> {
    let schema: Value = serde_json::from_str(Rig::SCHEMA).unwrap();
    let definitions = &schema["definitions"];
    let mut keys = Vec::new();
    let mut add = |name: &str, rig: &Value, table: &str, definition: &Value| {
        for (key, schema) in definition["properties"].as_object().into_iter().flatten() {
            if schema.to_string().contains(r#""number""#) {
                let (name, table) = (format!("{name}.{key}"), table.to_owned());
                keys.push(Key {
                    name,
                    rig: rig.clone(),
                    table,
                    key: key.clone(),
                    schema: schema.clone(),
                });
            }
        }
    };
    let specimen = |slot, kind| toml::from_str::<Value>(&stage_rig(slot, kind, false)).unwrap();
    for (slot, kind) in Registry::default().kinds() {
        let name = format!("{}.{kind}", slot.key());
        let table = match slot {
            Slot::Body => "/cameras/main/body".to_owned(),
            Slot::Effects => "/effects/0".to_owned(),
            _ => format!("/cameras/main/{}/0", slot.key()),
        };
        add(&name, &specimen(slot, kind), &table, &definitions[&name]);
    }
    for table in ["lens", "look", "amounts"] {
        let mut rig = specimen(Slot::Effects, "handheld");
        rig["cameras"]["main"][table] = json!({});
        add(
            table,
            &rig,
            &format!("/cameras/main/{table}"),
            &definitions["camera"]["properties"][table],
        );
    }
    keys
}

/// `value`, with each of its numbers replaced.
fn map_numbers(value: &Value, replace: &impl Fn(f64) -> Value) -> Value {
    match value {
        Value::Array(items) => items.iter().map(|item| map_numbers(item, replace)).collect(),
        _ => replace(value.as_f64().unwrap_or(1.0)),
    }
}

#[test]
fn every_number_takes_any_signal_with_a_finite_view_and_no_allocation() {
    const WILD: [f64; 8] = [0.0, 0.3, 1.0, 5.0, -1.0, 1e-9, 1e300, -1e300];
    let signal = |name| json!({ "signal": name });
    let keys = keys();
    assert!(keys.len() > 250, "{}", keys.len());
    for key in keys {
        // The key's shape is whichever of these it accepts.
        let shapes = [
            signal("x"),
            json!([signal("x"), signal("y")]),
            json!([signal("x"), signal("y"), signal("x")]),
            json!([[signal("x"), 0], [0.5, signal("y")]]),
            json!({ "speed": signal("x") }),
        ];
        let mut key = key;
        if key.name == "body.dolly.points" {
            key.rig["cameras"]["main"]["body"] = json!({ "kind": "dolly" });
        }
        let rail = json!([[signal("x"), 0, 0], [9, signal("y"), -50]]);
        let rig = shapes.into_iter().chain([rail]).find_map(|shape| key.rig_with(shape).ok());
        let mut bench =
            Bench::with(&rig.unwrap_or_else(|| panic!("{} cannot be driven", key.name)));
        let mut random = Rng::with_seed(1);
        let mut play = |bench: &mut Bench| {
            for name in ["x", "y"] {
                bench.cues().set_signal(name, WILD[random.usize(..WILD.len())]);
            }
            publish(bench, weave(bench.t), v(0.0, 0.0, 0.0));
            let view = bench.step(DT);
            assert!(view.pose.is_finite() && view.lens.matrix(1.0).is_finite(), "{}", key.name);
        };
        (0..40).for_each(|_| play(&mut bench));
        let allocations = allocator::count(|| (0..10).for_each(|_| play(&mut bench)));
        assert_eq!(allocations, 0, "{}", key.name);
    }
}

#[test]
fn every_number_acts_when_it_is_driven_and_when_it_then_changes() {
    let is_full = std::env::var_os("SIGHTLINE_FULL").is_some();
    let keys = keys().into_iter().filter(|key| key.usual().is_number() || key.usual().is_array());
    for key in keys.step_by(if is_full { 1 } else { 7 }) {
        let other = |usual: f64| if usual == 0.0 { 0.02 } else { usual * 0.95 };
        let curve = |usual| json!({ "signal": "x", "curve": [[0, usual], [1, other(usual)]] });
        let Ok(fixed) = key.rig_with(map_numbers(key.usual(), &|usual| json!(other(usual)))) else {
            // Such a value is out of range, which the test above covers.
            continue;
        };
        let driven = key.rig_with(map_numbers(key.usual(), &curve)).unwrap();
        let views = |rig: &Rig, change_s: f64| -> Vec<View> {
            let set = |bench: &mut Bench| {
                let has_changed = bench.t >= change_s;
                bench.cues().set_signal("x", f64::from(has_changed));
            };
            exercise(Bench::with(rig), set).into_iter().map(|(view, _)| view).collect()
        };
        let (always, never) = (views(&driven, 0.0), views(&driven, 99.0));
        assert!(always == views(&fixed, 0.0), "{} differs when it is driven", key.name);
        if always != never && !READ_ONCE.contains(&key.name.as_str()) {
            assert!(views(&driven, 0.01) != never, "{} ignores a change", key.name);
        }
    }
}
