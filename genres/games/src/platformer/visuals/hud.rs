//! The HUD: lives, pickups, progress, and the name of the current camera technique.

use glam::{DVec3, Vec2, Vec3Swizzles};
use sightline_engine::input::Device;
use sightline_engine::ui::{Hud, Icon, Place, TextStyle};
use sightline_sim::scene::Color;
use sightline_sim::tick::Outcome;

use crate::kit::panels::{
    self, BLOOD, BODY, CREAM, EMPTY, GOLD, ICON_SPACING, MARGIN, PLAY_AGAIN, SMALL,
};
use crate::platformer::controls::{DASH, JUMP, RUN};
use crate::platformer::rules::{CharacterState, Layout, Round};

const JADE: Color = Color::hex(0x38E8C0);
const TECHNIQUE: TextStyle = TextStyle::new(20.0, GOLD).bold().backed(EMPTY);
const PROGRESS_BAR: Vec2 = Vec2::new(180.0, 5.0);
/// The caption for the shared co-op camera, which is used in every room.
const SHARED_TECHNIQUE: &str = "Zoom to fit";
const SHARED_NOTE: &str = "It frames the whole party. Stragglers are fetched";

/// Writes the HUD of `player`, or of the party if it shares the screen.
pub(crate) fn write(hud: &mut Hud, round: &Round, layout: &Layout, player: usize, device: Device) {
    counters(hud, round, layout);
    progress_bar(hud, round, layout);
    match round.outcome {
        Outcome::Running => {
            caption(hud, round, layout, player);
            panels::hints(hud, round.time_s, device, &[RUN], &[JUMP, DASH]);
        }
        Outcome::Won => {
            let message = format_args!("The light is lit, in {:.1}", panels::clock(round.clock_s));
            panels::result_banner(hud, message, GOLD, PLAY_AGAIN, device);
        }
        Outcome::Lost => {
            panels::result_banner(hud, "The flame has gone out", BLOOD, PLAY_AGAIN, device)
        }
    }
    for (other, hero) in round.heroes.iter().enumerate() {
        if hero.is_active() && (round.shares_screen || other == player) {
            panels::player_marker(hud, hero.feet() + DVec3::Y * 1.8, other);
        }
    }
}

fn counters(hud: &mut Hud, round: &Round, layout: &Layout) {
    let first = Place::TOP_LEFT.offset(MARGIN + 10.0, MARGIN + 8.0).pivot(0.5, 0.5);
    for (across, icon, color, count) in
        [(0.0, Icon::Heart, BLOOD, round.lives), (66.0, Icon::Diamond, GOLD, round.gems)]
    {
        hud.icon(first.offset(across, 0.0), icon, 24.0, color);
        hud.text(first.offset(across + 16.0, 0.0).pivot(0.0, 0.5), BODY.bold(), count);
    }
    let stars = layout.pickups.iter().filter(|pickup| pickup.is_star).count() as u32;
    panels::pips(hud, first.offset(0.0, ICON_SPACING + 6.0), Icon::Star, round.stars, stars, JADE);
}

/// The clock, and a progress bar from the start to the lighthouse with a dot for each hero.
fn progress_bar(hud: &mut Hud, round: &Round, layout: &Layout) {
    let start = Place::TOP.offset(-PROGRESS_BAR.x / 2.0, MARGIN + 22.0).pivot(0.5, 0.5);
    hud.text(
        Place::TOP.offset(0.0, MARGIN - 12.0),
        SMALL.bold().backed(EMPTY),
        panels::clock(round.clock_s),
    );
    hud.bar(start.pivot(0.0, 0.5), PROGRESS_BAR, round.dusk as f32, CREAM);
    for (player, hero) in round.heroes.iter().enumerate().rev() {
        let dot = start.offset(PROGRESS_BAR.x * layout.progress(hero.feet().xy()) as f32, 0.0);
        hud.icon(dot, Icon::Dot, 11.0, panels::player_color(player));
    }
}

fn caption(hud: &mut Hud, round: &Round, layout: &Layout, player: usize) {
    let party = round
        .heroes
        .iter()
        .filter(|hero| round.shares_screen && hero.state != CharacterState::Eliminated);
    let first_in =
        party.max_by(|a, b| a.room.cmp(&b.room).then(b.room_since_s.total_cmp(&a.room_since_s)));
    let hero = first_in.unwrap_or(&round.heroes[player]);
    let room = &layout.rooms[hero.room];
    let (technique, note) = if round.shares_screen {
        (SHARED_TECHNIQUE, SHARED_NOTE)
    } else {
        (&*room.technique, &*room.note)
    };
    let corner = Place::TOP_RIGHT.offset(-MARGIN, MARGIN - 6.0);
    hud.text(corner, TECHNIQUE, technique);
    hud.text(corner.offset(0.0, 42.0), SMALL.backed(EMPTY), note);
    if hero.state == CharacterState::Eliminated {
        panels::announce(hud, "No lives are left: the others carry the flame", CREAM, 0.0);
    } else {
        panels::announce(hud, &room.title, CREAM, round.time_s - hero.room_since_s);
    }
}
