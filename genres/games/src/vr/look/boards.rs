//! All that is read: a scoreboard at each station, points where they were won, and the menu.

use std::fmt::Display;

use glam::{DQuat, DVec3};
use sightline_camera::Pose;
use sightline_sim::scene::{Color, Line, Particle};
use sightline_sim::tick::Outcome;

use super::Easel;
use super::props::{ARRIVED_M, JADE};
use crate::kit::panels;
use crate::vr::controls::{Item, Menu};
use crate::vr::rules::Happening;

const WHITE: Color = Color::rgb(1.0, 0.95, 0.88);
const GOLD: Color = Color::rgb(1.4, 0.85, 0.2);
const ALARM: Color = Color::rgb(1.6, 0.2, 0.12);
/// Where a scoreboard stands from its station, and how far it is turned to face it.
const BOARD: (DVec3, f64) = (DVec3::new(-0.82, 1.34, -1.35), 28.0);
/// A scoreboard is lettered from this near.
const READ_M: f64 = 12.0;
const HURRY_S: f64 = 10.0;
const POINTS_S: f64 = 1.4;

impl Easel<'_> {
    pub(super) fn boards(&mut self, is_preview: bool) {
        let (course, round, eyes) = (self.course, self.round, self.head().position);
        for station in &course.stations {
            let spot = station.pose(round.lift);
            let turn = DQuat::from_rotation_y(BOARD.1.to_radians());
            let board = Pose::new(spot.to_world(BOARD.0), spot.rotation * turn);
            self.put("board", board);
            if board.position.distance(eyes) < READ_M {
                self.scoreboard(board, is_preview);
            }
        }
        for entry in round.journal.since(0) {
            let age_s = round.time_s - entry.time_s;
            if let (Happening::Hit { points, .. }, true) = (entry.what, age_s < POINTS_S) {
                let at = entry.at + DVec3::Y * (0.5 + 0.6 * age_s);
                let facing = Pose::looking_at(at, 2.0 * at - eyes);
                self.lettering.write(self.list, facing, 0.6, ALARM, format_args!("+{points}"));
            }
        }
        if let Some(menu) = self.player.menu {
            self.menu(menu);
        }
    }

    fn line(&mut self, board: Pose, height_m: f64, size_m: f64, color: Color, text: impl Display) {
        let pose = Pose::new(board.to_world(DVec3::new(0.0, height_m, 0.03)), board.rotation);
        self.lettering.write(self.list, pose, size_m, color, text);
    }

    fn scoreboard(&mut self, board: Pose, is_preview: bool) {
        let (course, round) = (self.course, self.round);
        let station = &course.stations[round.station];
        let color = if round.left_s < HURRY_S { ALARM } else { WHITE };
        self.line(board, 0.115, 0.17, color, panels::clock(round.left_s.ceil()));
        let score = format_args!("{} points   x{}", round.score, round.streak.max(1));
        self.line(board, -0.01, 0.065, GOLD, score);

        let has_arrived = station.pose(round.lift).position.distance(round.floor) <= ARRIVED_M;
        let [news, hint] = match round.outcome {
            Outcome::Won => ["Every lantern is out!", "Take an orb to play again"],
            Outcome::Lost => ["Out of time", "Take an orb to try again"],
            Outcome::Running if !round.has_begun && is_preview => {
                ["Hit every lantern", "Take an orb to begin"]
            }
            Outcome::Running if !round.has_begun => {
                ["Hit every lantern", "Squeeze to grab, and throw"]
            }
            Outcome::Running if !has_arrived && is_preview => {
                ["Go to the beacon", "Glide, or teleport"]
            }
            Outcome::Running if !has_arrived => ["Go to the beacon", "Hold a trigger to teleport"],
            Outcome::Running => {
                let (at, of) = (round.station + 1, course.stations.len());
                let left = round.lanterns(course).count();
                self.line(board, -0.095, 0.06, WHITE, format_args!("Lanterns left: {left}"));
                return self.line(board, -0.165, 0.05, WHITE, format_args!("Station {at} of {of}"));
            }
        };
        self.line(board, -0.095, 0.06, WHITE, news);
        self.line(board, -0.165, 0.05, WHITE, hint);
    }

    fn menu(&mut self, menu: Menu) {
        let player = self.player;
        let board = player.space.place(menu.0);
        self.put("menu", board);
        let aims = player.grasps.map(|grasp| grasp.hand.map(|hand| hand.aim));
        for item in Item::ALL {
            let is_pointed_at =
                aims.iter().flatten().any(|&aim| menu.item_under(aim) == Some(item));
            let color = if is_pointed_at { GOLD } else { WHITE };
            self.line(board, Menu::height_m(item), 0.075, color, item.label(player.space.settings));
        }
        for (side, aim) in aims.into_iter().enumerate() {
            let spot =
                aim.filter(|&aim| menu.item_under(aim).is_some()).and_then(|aim| menu.spot(aim));
            if let Some((spot, hand)) = spot.zip(self.hand(side)) {
                let spot = board.to_world(spot.with_z(0.04));
                self.list.lines.push(Line::new(hand.position, spot, JADE));
                self.list.particles.push(Particle::spark(spot, 0.012, JADE));
            }
        }
    }
}
