//! What the tour shows.

use std::time::Duration;

pub(super) const CHAPTER_LENGTH: Duration = Duration::from_secs(20);
/// A chapter opens with the naive camera alone, for this long. Then both are side by side.
pub(super) const NAIVE_LENGTH: Duration = Duration::from_secs(8);

#[derive(Clone, Copy)]
pub(super) struct Chapter {
    pub(super) game: &'static str,
    /// One of the game's options, which is turned on.
    pub(super) switch: Option<&'static str>,
    /// How far into the bots' match it starts.
    pub(super) start_s: u64,
    pub(super) heading: &'static str,
    pub(super) problem: &'static str,
    pub(super) solution: &'static str,
}

pub(super) const CHAPTERS: [Chapter; 9] = [
    Chapter {
        game: "adventure",
        switch: Some("no-opening"),
        start_s: 20,
        heading: "Third person: walls",
        problem: "One ray keeps the camera out of walls, so it jumps in and out at every edge.",
        solution: "Sightline predicts the wall, eases the boom in before it, and goes round edges.",
    },
    Chapter {
        game: "racing",
        switch: None,
        start_s: 6,
        heading: "Chase: slides and bumps",
        problem: "Fixed to the car's axes, the camera passes on every bump and hides the bend.",
        solution: "Sightline follows the direction of travel, looks to the apex and widens with speed.",
    },
    Chapter {
        game: "platformer",
        switch: None,
        start_s: 4,
        heading: "Side-scroller: jumps",
        problem: "Centred on the hero, the view moves with every jump and shows little ahead.",
        solution: "Sightline holds still until the hero lands, and leads in the direction of play.",
    },
    Chapter {
        game: "fighting",
        switch: None,
        start_s: 4,
        heading: "Fighting: two subjects",
        problem: "At one distance, the fighters are either too small or out of the frame.",
        solution: "Sightline fits both, keeps each on their side, and clears the health bars.",
    },
    Chapter {
        game: "fps",
        switch: None,
        start_s: 10,
        heading: "First person: steps and sights",
        problem: "Parented to the character, the eyes take each step and each zoom in one frame.",
        solution: "Sightline smooths the steps, eases the sights, and adds recoil that recovers.",
    },
    Chapter {
        game: "rts",
        switch: None,
        start_s: 6,
        heading: "Strategy: zoom",
        problem: "Each notch of the wheel jumps, at one pitch, and the view can leave the map.",
        solution: "Sightline glides to the cursor, tilts as it rises, and follows the ground.",
    },
    Chapter {
        game: "moba",
        switch: None,
        start_s: 20,
        heading: "Top down: where to look",
        problem: "Locked to the hero, half of the screen shows ground that is already safe.",
        solution: "Sightline leans toward the fight, and stops at the map's edge.",
    },
    Chapter {
        game: "arpg",
        switch: None,
        start_s: 6,
        heading: "Isometric: walls in the way",
        problem: "From one fixed angle, every near wall hides the hero.",
        solution: "Sightline fades only what is in the way, and leads where the hero is going.",
    },
    Chapter {
        game: "horror",
        switch: None,
        start_s: 8,
        heading: "Horror: small rooms",
        problem: "A follow camera has no room here, so it is pushed into the hero's back.",
        solution: "Sightline cuts between authored shots, and the controls keep their direction.",
    },
];
