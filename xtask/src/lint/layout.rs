//! Checks files' locations, names and lengths.

use super::source::Source;

const MAX_LINES: usize = 500;
const TOP_LEVEL: [&str; 7] =
    ["assets", "benches", "camera", "engine", "genres", "shaders", "xtask"];
const VAGUE_NAMES: [&str; 5] = ["util", "utils", "common", "misc", "helpers"];

pub(super) fn check(sources: &[Source]) -> Vec<String> {
    let mut faults = Vec::new();
    for source in sources {
        let path = &source.path;
        let parts: Vec<_> = path.trim_end_matches(".rs").split('/').collect();
        let rules = [
            (!TOP_LEVEL.contains(&parts[0]), "code belongs in one of the seven top-level folders"),
            (source.text.lines().count() > MAX_LINES, "over 500 lines; split it by its jobs"),
            (parts.iter().any(|part| VAGUE_NAMES.contains(part)), "name a module for what it does"),
            (
                parts.iter().rev().nth(1) == Some(&"tests") && source.module().is_none(),
                "each file here is linked as a binary; make it a module of tests/NAME/main.rs",
            ),
            (
                embeds_from_outside(source),
                "a crate embeds only files in its own folder, or it cannot be packaged",
            ),
        ];
        let broken = rules.into_iter().filter(|(broken, _)| *broken);
        faults.extend(broken.map(|(_, why)| format!("{path}: {why}")));
    }
    faults
}

fn embeds_from_outside(source: &Source) -> bool {
    let Some((_, file)) = source.path.split_once("/src/") else { return false };
    let depth = file.split('/').count();
    let macros = ["include_str ! (", "include_bytes ! (", "include ! ("];
    let mut arguments = macros
        .iter()
        .flat_map(|phrase| source.find(phrase))
        .map(|index| &source.tokens[index + 3].text);
    arguments.any(|argument| argument.starts_with("\"/") || argument.matches("../").count() > depth)
}

#[cfg(test)]
mod tests {
    use super::super::source::sources;
    use super::*;

    #[test]
    fn each_rule_fires_just_past_its_limit() {
        let (longest, too_long) = ("\n".repeat(500), "\n".repeat(501));
        let embed = |path| format!("const A: &str = include_str!(\"{path}\");");
        for (good, bad, why) in [
            (("xtask/src/a.rs", ""), ("tools/src/a.rs", ""), "top-level"),
            (("camera/src/a.rs", &*longest), ("camera/src/a.rs", &*too_long), "500 lines"),
            (("camera/src/commons.rs", ""), ("camera/src/util/a.rs", ""), "what it does"),
            (("camera/tests/camera/a.rs", ""), ("camera/tests/a.rs", ""), "linked as a binary"),
            (
                ("camera/src/rig/a.rs", &*embed("../../rigs/a")),
                ("camera/src/a.rs", &*embed("../../rigs/a")),
                "own folder",
            ),
        ] {
            assert_eq!(check(&sources(&[good])), [""; 0]);
            let faults = check(&sources(&[bad]));
            assert!(faults.len() == 1 && faults[0].contains(why), "{faults:?}");
        }
    }
}
