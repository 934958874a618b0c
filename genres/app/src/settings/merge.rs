//! Keeps the changes that a person, or another run, has made to the file since this run read it.

use std::collections::BTreeSet;

use serde_json::{Map, Value};
use sightline_sim::tick::MAX_PLAYERS;

use super::{Player, Settings};

/// `theirs`, with each value that differs between `before` and `ours` taken from `ours`.
pub(super) fn merge(before: &Settings, ours: &Settings, theirs: &Settings) -> Option<Settings> {
    let [before, ours, theirs] = [before, ours, theirs].map(|settings| {
        let mut settings = settings.clone();
        settings.players.resize_with(MAX_PLAYERS, Player::default);
        serde_json::to_value(settings).ok()
    });
    let all = [before?, ours?, theirs?];
    let mut merged = values(all.each_ref());
    let player = |seat| values(all.each_ref().map(|settings| &settings["players"][seat]));
    merged["players"] = (0..MAX_PLAYERS).map(player).collect();
    let mut merged: Settings = serde_json::from_value(merged).ok()?;
    merged.drop_default_players();
    Some(merged)
}

/// Tables are merged key by key, and a list is one value. A missing key reads as null.
fn values(all @ [before, ours, theirs]: [&Value; 3]) -> Value {
    match (ours, theirs) {
        _ if ours == before => theirs.clone(),
        (Value::Object(_) | Value::Null, Value::Object(_)) if theirs != before => {
            let tables = [ours, theirs].into_iter().filter_map(Value::as_object);
            let keys: BTreeSet<_> = tables.flat_map(Map::keys).collect();
            keys.into_iter()
                .map(|key| (key.clone(), values(all.map(|table| &table[key]))))
                .filter(|(_, value)| !value.is_null())
                .collect()
        }
        _ => ours.clone(),
    }
}
