//! Bans certain tokens in parts of the tree.

use super::source::Source;

struct Ban {
    applies: fn(&str) -> bool,
    /// Runs of tokens, with spaces between the tokens.
    phrases: &'static [&'static str],
    because: &'static str,
}

const BANS: [Ban; 7] = [
    Ban {
        applies: |path| path.starts_with("camera/src/"),
        phrases: &["static", "thread_local", "std :: env"],
        because: "the camera has no globals",
    },
    Ban {
        applies: |path| path.starts_with("camera/src/") || is_simulation(path),
        phrases: &["Instant", "SystemTime"],
        because: "time is passed in, so that a run can be repeated",
    },
    Ban {
        applies: is_simulation,
        phrases: &["View", "Viewport", "Brain", "sightline_engine"],
        because: "rules and bots never see a view",
    },
    Ban {
        applies: |path| path.starts_with("genres/games/src/"),
        phrases: &[
            "View :: new",
            "view . pose =",
            "view . pose . position =",
            "view . pose . position +=",
            "view . pose . rotation =",
            "view . pose . rotation *=",
            "view . lens =",
            "brain . update",
        ],
        because: "a game publishes cues, and never places a camera",
    },
    Ban {
        applies: |path| path.contains("/src/") && !may_be_unsafe(path),
        phrases: &["unsafe"],
        because: "only the runtime and the camera's bindings meet C",
    },
    Ban {
        applies: |path| path.starts_with("engine/runtime/src/"),
        phrases: &["pub use ash", "pub use openxr", "pub use vk"],
        because: "Vulkan's and OpenXR's types stay inside the runtime",
    },
    Ban {
        applies: |_| true,
        phrases: &["# [ ignore"],
        because: "a long test looks for SIGHTLINE_FULL, and no test is switched off",
    },
];

fn may_be_unsafe(path: &str) -> bool {
    path.starts_with("engine/runtime/") || path.starts_with("camera/bindings/")
}

/// The lines that open an `unsafe` block or `impl` with no `// SAFETY:` comment above their statement.
/// Clippy checks the same, but does not see the bindings that have workspaces of their own.
fn unexplained_unsafe(source: &Source) -> Vec<usize> {
    let lines: Vec<_> = source.text.lines().map(str::trim).collect();
    let is_explained = |line: usize| {
        let is_statement_end = |text: &str| !text.starts_with("//") && text.ends_with([';', '}']);
        let mut above = lines[..line - 1].iter().rev().take_while(|text| !is_statement_end(text));
        above.any(|text| text.starts_with("// SAFETY:"))
    };
    let uses = ["unsafe {", "unsafe impl"].into_iter().flat_map(|phrase| source.find(phrase));
    uses.map(|index| source.tokens[index].line).filter(|line| !is_explained(*line)).collect()
}

/// A game's rules and bots, and all of `engine/sim`.
fn is_simulation(path: &str) -> bool {
    let in_game = path
        .strip_prefix("genres/games/src/")
        .is_some_and(|path| path.split(['/', '.']).any(|part| part == "rules" || part == "bot"));
    in_game || path.starts_with("engine/sim/src/")
}

pub(super) fn check(sources: &[Source]) -> Vec<String> {
    let games = game_names(sources);
    let mut faults = Vec::new();
    for source in sources {
        let mut forbid = |phrase: &str, because: &str| {
            for index in source.find(phrase) {
                faults.push(format!(
                    "{}:{}: `{phrase}`: {because}",
                    source.path, source.tokens[index].line
                ));
            }
        };
        for ban in BANS.iter().filter(|ban| (ban.applies)(&source.path)) {
            for phrase in ban.phrases {
                forbid(phrase, ban.because);
            }
        }
        if source.path.starts_with("engine/runtime/src/") {
            for game in &games {
                forbid(&format!("\"{game}\""), "the engine names no game");
            }
        }
        if source.path.starts_with("camera/bindings/") {
            faults.extend(unexplained_unsafe(source).into_iter().map(|line| {
                format!("{}:{line}: say why this is sound, in a `// SAFETY:` comment", source.path)
            }));
        }
    }
    faults
}

/// A game is a folder with a `controls` module.
fn game_names(sources: &[Source]) -> Vec<&str> {
    let paths = sources.iter().filter_map(|source| source.path.strip_prefix("genres/games/src/"));
    paths
        .filter_map(|path| {
            path.strip_suffix("/controls.rs").or(path.strip_suffix("/controls/mod.rs"))
        })
        .collect()
}

#[cfg(test)]
mod tests {
    use super::super::source::sources;
    use super::*;

    fn faults(path: &str, text: &str) -> Vec<String> {
        check(&sources(&[
            (path, text),
            ("genres/games/src/fps/controls.rs", ""),
            ("genres/games/src/vr/controls/mod.rs", ""),
        ]))
    }

    #[test]
    fn each_ban_fires_where_it_applies() {
        for (path, text, because) in [
            ("camera/src/a.rs", "\nstatic COUNT: u32 = 0;", "no globals"),
            ("camera/src/a.rs", "\nuse std::time::Instant;", "time is passed in"),
            ("genres/games/src/fps/rules/mod.rs", "\nfn f(view: &View) {}", "never see a view"),
            ("genres/games/src/fps/bot.rs", "\nuse sightline_engine::input;", "never see a view"),
            (
                "genres/games/src/fps/cues.rs",
                "fn f() {\n it.view.pose = p; }",
                "never places a camera",
            ),
            ("genres/games/src/fps/bot/aim.rs", "\nfn f(view: &View) {}", "never see a view"),
            ("engine/runtime/src/a.rs", "\nconst A: &str = \"vr\";", "names no game"),
            ("engine/sim/src/a.rs", "\nunsafe fn f() {}", "only the runtime"),
            ("camera/src/a.rs", "\nunsafe fn f() {}", "only the runtime"),
            ("camera/bindings/c/src/a.rs", "\nfn f() { unsafe { g() } }", "why this is sound"),
            ("camera/bindings/godot/src/a.rs", "\nunsafe impl A for B {}", "why this is sound"),
            ("engine/runtime/src/a.rs", "\npub use ash::vk;", "stay inside"),
            ("engine/runtime/src/a.rs", "\nconst A: &str = \"fps\";", "names no game"),
            ("camera/tests/a.rs", "\n#[ignore] fn f() {}", "switched off"),
        ] {
            let faults = faults(path, text);
            assert_eq!(faults.len(), 1, "{text}: {faults:?}");
            assert!(
                faults[0].starts_with(&format!("{path}:2: ")) && faults[0].contains(because),
                "{faults:?}"
            );
        }
    }

    #[test]
    fn similar_code_is_allowed() {
        for (path, text) in [
            ("camera/src/a.rs", "//! No static or Instant.\nconst A: &'static str = \"static\";"),
            ("genres/games/src/fps/cues.rs", "fn f(view: &View) -> bool { view.pose == p }"),
            ("genres/games/src/fps/visuals/mod.rs", "fn f(view: &View, rules: &FpsRules) {}"),
            ("engine/runtime/src/a.rs", "unsafe fn f(fps: f64) {}"),
            ("camera/bindings/c/src/a.rs", "// SAFETY: it is.\n#[a]\nunsafe impl A for B {}"),
            ("camera/tests/allocator.rs", "static A: Counting = Counting; unsafe impl A for B {}"),
        ] {
            assert_eq!(faults(path, text), [""; 0], "{text}");
        }
    }
}
