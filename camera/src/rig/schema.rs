//! A JSON Schema of rig files, generated from the types that they are read into.

use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, SchemaGenerator};
use serde_json::{Map, Value, json};

use super::read::{CAMERA_SLOTS, DRIVEN_TABLES, VERSION};
use super::{Blend, Camera, Switch};
use crate::stages::{DrivenKeys, Slot, with_built_in_kinds};

/// Describes rig files to an editor. By default it has the built-in stages, and is
/// [`Rig::SCHEMA`](super::Rig::SCHEMA).
#[derive(Debug)]
pub struct Schema {
    generator: SchemaGenerator,
    kinds: Vec<(Slot, &'static str, Value)>,
}

impl Default for Schema {
    fn default() -> Self {
        // Draft 7 is what the TOML extensions of editors read.
        let settings = SchemaSettings::draft07().with(|it| it.inline_subschemas = true);
        with_built_in_kinds!(Self { generator: settings.into_generator(), kinds: Vec::new() }, with)
    }
}

impl Schema {
    /// Adds a kind of stage, as [`Registry::with`](super::Registry::with) does.
    #[must_use]
    pub fn with<T: JsonSchema>(mut self, slot: Slot, kind: &'static str) -> Self {
        let mut stage = self.of::<T>();
        allow_driven(&mut stage);
        stage["properties"]["kind"] = json!({ "const": kind });
        self.kinds.retain(|entry| (entry.0, entry.1) != (slot, kind));
        self.kinds.push((slot, kind, stage));
        self
    }

    /// The schema, as JSON.
    pub fn into_json(mut self) -> String {
        let (mut camera, blend) = (self.of::<Camera>(), self.of::<Blend>());
        camera["properties"]["extends"] = json!({
            "type": "string",
            "description": "Inherits every key that it lacks from this camera, except `priority`, `enabled`, `when` and `zone`. Tables are merged key by key, unless their `kind` differs; lists are inherited whole. A chain may be 16 deep.",
        });
        for table in DRIVEN_TABLES {
            allow_driven(&mut camera["properties"][table]);
        }
        let point =
            json!({ "type": "array", "items": { "type": "number" }, "minItems": 2, "maxItems": 2 });
        let curve = json!({ "type": "array", "items": point, "minItems": 1 });
        let mut definitions = Map::from_iter([
            ("driven".to_owned(), self.of::<DrivenKeys>()),
            ("curve_points".to_owned(), curve),
        ]);
        for slot in CAMERA_SLOTS {
            camera["properties"][slot.key()] = stages(slot);
            let own = self.kinds.iter().filter(|entry| entry.0 == slot);
            let any: Vec<_> = own
                .clone()
                .map(|entry| reference(&format!("{}.{}", slot.key(), entry.1)))
                .collect();
            definitions.insert(slot.key().to_owned(), json!({ "anyOf": any }));
            definitions
                .extend(own.map(|(_, kind, it)| (format!("{}.{kind}", slot.key()), it.clone())));
        }
        definitions.extend([("camera".to_owned(), camera), ("blend".to_owned(), blend)]);
        let root = json!({
            "$schema": "http://json-schema.org/draft-07/schema#",
            "title": "A Sightline rig",
            "type": "object",
            "required": ["cameras"],
            "additionalProperties": false,
            "properties": {
                "version": { "const": VERSION, "description": "The format's version." },
                "one_shot": self.of::<Switch>(),
                "default_blend": reference("blend"),
                "blends": { "type": "array", "items": reference("blend") },
                "limits": stages(Slot::Limits),
                "effects": stages(Slot::Effects),
                "cameras": { "type": "object", "additionalProperties": reference("camera") },
            },
            "definitions": definitions,
        });
        format!("{root:#}\n")
    }

    fn of<T: JsonSchema>(&mut self) -> Value {
        let mut schema = self.generator.root_schema_for::<T>().to_value();
        if let Some(keys) = schema.as_object_mut() {
            // No key is required, because a camera that `extends` another may inherit any of them.
            keys.retain(|key, _| !["$schema", "title", "required"].contains(&key.as_str()));
        }
        schema
    }
}

/// Lets a driven value stand for each real number within `schema`.
fn allow_driven(schema: &mut Value) {
    let is_number = |kind: &Value| {
        kind == "number" || kind.as_array().is_some_and(|kinds| kinds.contains(&json!("number")))
    };
    match schema {
        Value::Object(keys) if keys.get("type").is_some_and(is_number) => {
            keys.remove("format");
            let number = json!({ "type": keys.remove("type") });
            keys.insert("anyOf".to_owned(), json!([number, reference("driven")]));
        }
        Value::Object(keys) => keys.values_mut().for_each(allow_driven),
        Value::Array(items) => items.iter_mut().for_each(allow_driven),
        _ => {}
    }
}

fn reference(name: &str) -> Value {
    json!({ "$ref": format!("#/definitions/{name}") })
}

/// One stage, or a list of them.
fn stages(slot: Slot) -> Value {
    let one = reference(slot.key());
    json!({ "anyOf": [one, { "type": "array", "items": one }] })
}
