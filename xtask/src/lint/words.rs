//! What may not be written in some part of the tree.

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
        applies: |path| path.contains("/src/") && !path.starts_with("engine/runtime/"),
        phrases: &["unsafe"],
        because: "only the runtime calls C",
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

/// A bot's `gaze` steers the camera in a demo, which is only for show.
fn is_simulation(path: &str) -> bool {
    let in_game = path
        .strip_prefix("genres/games/src/")
        .is_some_and(|path| path.split(['/', '.']).any(|part| part == "rules" || part == "bot"));
    (in_game && !path.ends_with("/bot/gaze.rs")) || path.starts_with("engine/sim/src/")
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
            ban.phrases.iter().for_each(|phrase| forbid(phrase, ban.because));
        }
        if source.path.starts_with("engine/runtime/src/") {
            games
                .iter()
                .for_each(|game| forbid(&format!("\"{game}\""), "the engine names no game"));
        }
    }
    faults
}

/// A game is a folder that has controls.
fn game_names(sources: &[Source]) -> Vec<&str> {
    let paths = sources.iter().filter_map(|source| source.path.strip_prefix("genres/games/src/"));
    paths.filter_map(|path| path.strip_suffix("/controls.rs")).collect()
}

#[cfg(test)]
mod tests {
    use super::super::source::sources;
    use super::*;

    fn faults(path: &str, text: &str) -> Vec<String> {
        check(&sources(&[(path, text), ("genres/games/src/fps/controls.rs", "")]))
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
            ("engine/sim/src/a.rs", "\nunsafe fn f() {}", "only the runtime"),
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
    fn look_alikes_are_let_through() {
        for (path, text) in [
            ("camera/src/a.rs", "//! No static or Instant.\nconst A: &'static str = \"static\";"),
            ("genres/games/src/fps/cues.rs", "fn f(view: &View) -> bool { view.pose == p }"),
            ("genres/games/src/fps/bot/gaze.rs", "fn f(view: &View) {}"),
            ("engine/runtime/src/a.rs", "unsafe fn f(fps: f64) {}"),
            ("camera/tests/allocator.rs", "static A: Counting = Counting; unsafe impl A for B {}"),
        ] {
            assert_eq!(faults(path, text), [""; 0], "{text}");
        }
    }
}
