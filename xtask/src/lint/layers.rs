//! The order of the modules inside each crate, and that none import each other in a cycle.

use std::collections::{BTreeMap, BTreeSet};

use super::imports::{self, Import, Module};
use super::source::Source;

/// Each crate's top-level modules, lowest first. A module may import from its own layer and from
/// those below. `*` stands for every other module; those may not import each other.
const LAYERS: [(&str, &str); 8] = [
    (
        "camera",
        "math file < lens query cues view report < stages < rig < brain < directors clips naive vr trace < audit",
    ),
    (
        "camera/bindings/c",
        "strings < status < pointers geometry library < rig world < brain < cues view reports control clip trace < update audit",
    ),
    ("engine/sim", "text scene < level gltf < physics < motion < tick"),
    ("engine/lab", "error text < kind < level courses < scenario < run < report check < survey"),
    ("engine/tools", "terminal arguments < output verdict < interrupt tools < commands"),
    (
        "engine/runtime",
        "gpu ui input sound < render < backend < window headless xr profile < frame",
    ),
    ("genres/games", "kit < * < registry"),
    (
        "genres/app",
        "settings pipeline_cache < menus < hub inspector bench self_test < overlay_ui < commands",
    ),
];

pub(super) fn check(sources: &[Source]) -> Vec<String> {
    let crates: BTreeSet<_> =
        sources.iter().filter_map(|source| Some(source.module()?.0)).collect();
    let mut faults = Vec::new();
    for folder in crates {
        let imports = imports::in_crate(sources, folder);
        if let Some((_, order)) = LAYERS.iter().find(|(name, _)| *name == folder) {
            faults.extend(unplaced(sources, folder, order));
            faults.extend(imports.iter().filter_map(|import| against_order(import, order)));
        }
        faults.extend(cycles(&imports));
    }
    faults
}

/// The number of the layer that `name` is in, and whether it is there by name.
fn layer(order: &str, name: &str) -> Option<(usize, bool)> {
    let holding =
        |name| order.split(" < ").position(|layer| layer.split(' ').any(|member| member == name));
    holding(name).map(|layer| (layer, true)).or(holding("*").map(|layer| (layer, false)))
}

fn unplaced(sources: &[Source], folder: &str, order: &str) -> BTreeSet<String> {
    let modules = sources.iter().filter_map(Source::module).filter(|(of, _)| *of == folder);
    let tops = modules.filter_map(|(_, module)| module.into_iter().next());
    tops.filter(|top| top != "tests" && layer(order, top).is_none())
        .map(|top| {
            format!("{folder}/src/{top}: this module is in no layer; give it one in {}", file!())
        })
        .collect()
}

fn against_order(import: &Import, order: &str) -> Option<String> {
    let (from, to, place) = (import.from.first()?, import.to.first()?, &import.place);
    let ((from_layer, named), (to_layer, _)) = (layer(order, from)?, layer(order, to)?);
    if to_layer > from_layer {
        Some(format!("{place}: `{from}` imports `{to}`, which is above it ({order})"))
    } else if to_layer == from_layer && !named && from != to {
        Some(format!("{place}: `{from}` imports `{to}`; move what they share into a lower layer"))
    } else {
        None
    }
}

/// A module and its children are one unit, so an import counts between the two siblings that hold
/// its ends.
fn cycles(imports: &[Import]) -> Vec<String> {
    let mut edges: BTreeMap<Module, BTreeMap<Module, &str>> = BTreeMap::new();
    for Import { from, to, place } in imports {
        if let Some(fork) = from.iter().zip(to).position(|(a, b)| a != b) {
            edges
                .entry(from[..=fork].to_vec())
                .or_default()
                .entry(to[..=fork].to_vec())
                .or_insert(place);
        }
    }
    let reaches = |start: &Module, goal: &Module| {
        let (mut seen, mut open) = (BTreeSet::new(), vec![start]);
        while let Some(module) = open.pop() {
            let next = edges.get(module).into_iter().flat_map(BTreeMap::keys);
            open.extend(next.filter(|&next| seen.insert(next)));
        }
        seen.contains(goal)
    };
    let all =
        edges.iter().flat_map(|(from, tos)| tos.iter().map(move |(to, place)| (from, to, place)));
    all.filter(|(from, to, _)| reaches(to, from))
        .map(|(from, to, place)| {
            format!(
                "{place}: `{}` imports `{}`, which leads back to it",
                from.join("::"),
                to.join("::")
            )
        })
        .collect()
}

#[cfg(test)]
mod tests {
    use super::super::source::sources;
    use super::*;

    fn sim(scene: &str, tick: &str) -> Vec<String> {
        check(&sources(&[
            ("engine/sim/src/lib.rs", "mod scene; mod tick; pub use tick::{Clock, rules::Rules};"),
            ("engine/sim/src/scene.rs", scene),
            ("engine/sim/src/tick/mod.rs", tick),
            ("engine/sim/src/tick/rules.rs", ""),
        ]))
    }

    #[test]
    fn importing_downwards_is_allowed() {
        assert_eq!(sim("pub struct Mesh;", "use crate::scene::Mesh;"), [""; 0]);
    }

    #[test]
    fn importing_upwards_is_found_however_it_is_spelt() {
        for spelling in [
            "use crate::tick::Clock;",
            "use super::tick;",
            "use crate::{scene as me, tick::{self, Clock}};",
            "use crate::Rules;",
            "fn f() -> u32 { crate::Clock::HZ }",
        ] {
            let faults = sim(spelling, "");
            assert!(
                faults[0].starts_with("engine/sim/src/scene.rs:1: `scene` imports `tick`"),
                "{spelling}: {faults:?}"
            );
        }
    }

    #[test]
    fn comments_strings_and_tests_import_nothing() {
        let scene = "/// [`crate::tick::Clock`]\nconst A: &str = \"crate::tick\";\n#[cfg(test)] mod tests { use crate::tick; }";
        assert_eq!(sim(scene, ""), [""; 0]);
    }

    #[test]
    fn a_cycle_of_three_is_found_through_a_re_export() {
        let faults = check(&sources(&[
            ("xtask/src/m/mod.rs", "pub use a::A;"),
            ("xtask/src/m/a.rs", "use super::b::B;"),
            ("xtask/src/m/b.rs", "use super::c::C;"),
            ("xtask/src/m/c.rs", "use super::A;"),
            ("xtask/src/m/d.rs", "use super::A;"),
        ]));
        assert_eq!(faults.len(), 3, "{faults:?}");
        assert!(faults[2].contains("`m::c` imports `m::a`"), "{faults:?}");
    }

    #[test]
    fn games_share_the_kit_and_not_each_other() {
        let faults = check(&sources(&[
            ("genres/games/src/kit.rs", ""),
            ("genres/games/src/fps.rs", "use crate::kit::Health;"),
            ("genres/games/src/rts.rs", "use crate::fps::Rifle;"),
        ]));
        assert_eq!(faults.len(), 1, "{faults:?}");
        assert!(faults[0].contains("`rts` imports `fps`"));
    }

    #[test]
    fn a_new_module_must_be_given_a_layer() {
        assert!(check(&sources(&[("engine/sim/src/audio.rs", "")]))[0].contains("in no layer"));
    }
}
