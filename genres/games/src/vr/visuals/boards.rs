//! In-world text: a scoreboard at each station, floating points for hits, and the menu.

use std::fmt::Display;

use glam::{DQuat, DVec3};
use sightline_camera::Pose;
use sightline_sim::scene::{Color, Line, Particle};
use sightline_sim::tick::Outcome;

use super::context::DrawContext;
use super::props::{ARRIVED_M, JADE};
use crate::kit::panels;
use crate::vr::controls::{Menu, MenuItem};
use crate::vr::rules::GameEvent;

const WHITE: Color = Color::rgb(1.0, 0.95, 0.88);
const GOLD: Color = Color::rgb(1.4, 0.85, 0.2);
const ALARM: Color = Color::rgb(1.6, 0.2, 0.12);
/// A scoreboard's offset from its station, and the yaw that turns it toward the player.
const BOARD_OFFSET: DVec3 = DVec3::new(-0.82, 1.34, -1.35);
const BOARD_YAW_DEG: f64 = 28.0;
/// A scoreboard's text is drawn only within this distance.
const TEXT_DISTANCE_M: f64 = 12.0;
const LOW_TIME_S: f64 = 10.0;
const POINTS_S: f64 = 1.4;

impl DrawContext<'_> {
    pub(super) fn draw_boards(&mut self, is_preview: bool) {
        let layout = self.layout;
        let round = self.round;
        let eyes = self.head().position;
        for station in &layout.stations {
            let spot = station.pose(round.lift);
            let turn = DQuat::from_rotation_y(BOARD_YAW_DEG.to_radians());
            let board = Pose::new(spot.to_world(BOARD_OFFSET), spot.rotation * turn);
            self.draw_part("board", board);
            if board.position.distance(eyes) < TEXT_DISTANCE_M {
                self.draw_scoreboard(board, is_preview);
            }
        }
        for event in round.journal.iter() {
            let age_s = round.time_s - event.time_s;
            if let GameEvent::LanternHit { points, .. } = event.kind
                && age_s < POINTS_S
            {
                let at = event.position + DVec3::Y * (0.5 + 0.6 * age_s);
                let facing = Pose::looking_at(at, 2.0 * at - eyes);
                self.lettering.write(self.list, facing, 0.6, ALARM, format_args!("+{points}"));
            }
        }
        if let Some(menu) = self.player.menu {
            self.draw_menu(menu);
        }
    }

    fn draw_text(
        &mut self,
        board: Pose,
        height_m: f64,
        size_m: f64,
        color: Color,
        text: impl Display,
    ) {
        let pose = Pose::new(board.to_world(DVec3::new(0.0, height_m, 0.03)), board.rotation);
        self.lettering.write(self.list, pose, size_m, color, text);
    }

    fn draw_scoreboard(&mut self, board: Pose, is_preview: bool) {
        let layout = self.layout;
        let round = self.round;
        let station = &layout.stations[round.station];
        let color = if round.left_s < LOW_TIME_S { ALARM } else { WHITE };
        self.draw_text(board, 0.115, 0.17, color, panels::clock(round.left_s.ceil()));
        let score = format_args!("{} points   x{}", round.score, round.streak.max(1));
        self.draw_text(board, -0.01, 0.065, GOLD, score);

        let has_arrived = station.pose(round.lift).position.distance(round.floor) <= ARRIVED_M;
        let [headline, hint] = match round.outcome {
            Outcome::Won => ["Every lantern is out!", "Take an orb to play again"],
            Outcome::Lost => ["Out of time", "Take an orb to try again"],
            Outcome::Running if !round.is_clock_running && is_preview => {
                ["Hit every lantern", "Take an orb to begin"]
            }
            Outcome::Running if !round.is_clock_running => {
                ["Hit every lantern", "Squeeze to grab, and throw"]
            }
            Outcome::Running if !has_arrived && is_preview => {
                ["Go to the beacon", "Glide, or teleport"]
            }
            Outcome::Running if !has_arrived => ["Go to the beacon", "Hold a trigger to teleport"],
            Outcome::Running => {
                let at = round.station + 1;
                let of = layout.stations.len();
                let left = round.lanterns(layout).count();
                self.draw_text(board, -0.095, 0.06, WHITE, format_args!("Lanterns left: {left}"));
                return self.draw_text(
                    board,
                    -0.165,
                    0.05,
                    WHITE,
                    format_args!("Station {at} of {of}"),
                );
            }
        };
        self.draw_text(board, -0.095, 0.06, WHITE, headline);
        self.draw_text(board, -0.165, 0.05, WHITE, hint);
    }

    fn draw_menu(&mut self, menu: Menu) {
        let player = self.player;
        let board = player.space.place(menu.pose);
        self.draw_part("menu", board);
        let aims = player.hand_states.map(|hand_state| hand_state.hand.map(|hand| hand.aim));
        for item in MenuItem::ALL {
            let is_pointed_at =
                aims.iter().flatten().any(|&aim| menu.item_under(aim) == Some(item));
            let color = if is_pointed_at { GOLD } else { WHITE };
            self.draw_text(
                board,
                Menu::height_m(item),
                0.075,
                color,
                item.label(player.space.settings),
            );
        }
        for (side, aim) in aims.into_iter().enumerate() {
            let spot = aim
                .filter(|&aim| menu.item_under(aim).is_some())
                .and_then(|aim| menu.hit_point(aim));
            if let Some((spot, hand)) = spot.zip(self.hand(side)) {
                let spot = board.to_world(spot.with_z(0.04));
                self.list.lines.push(Line::new(hand.position, spot, JADE));
                self.list.particles.push(Particle::spark(spot, 0.012, JADE));
            }
        }
    }
}
