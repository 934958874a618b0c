//! Converts tracked head and hand poses to a world-space command.

mod menu;
mod preview;
mod teleport_arc;

use glam::{DVec2, DVec3};
use sightline_camera::Pose;
use sightline_camera::math::Angles;
use sightline_camera::vr::{Head, PlaySpace, Settings};
use sightline_engine::frame::Requests;
use sightline_engine::input::{Hand, Tracking};
use sightline_sim::tick::{Moment, Outcome};

pub(super) use menu::{Menu, MenuItem};
pub(super) use preview::Preview;
pub(super) use teleport_arc::TeleportArc;

use super::rules::{
    Command, GRAB_RANGE_M, GameEvent, HandCommand, Layout, OrbState, Round, VrRules, rack_position,
};

/// Scales the throw's speed, because people throw a controller more gently than a ball.
const THROW_GAIN: f64 = 1.7;
/// The trigger grabs an orb that the hand is this close to, or points this near to. Otherwise it
/// aims a teleport.
const TOUCH_M: f64 = 0.2;
const POINT_DEG: f64 = 10.0;
/// The delay before a finished round can restart, so that a late grab does not restart it by
/// accident.
const RESTART_DELAY_S: f64 = 2.0;
/// The haptic pulse for grabbing an orb.
const GRAB_HAPTIC_STRENGTH: f32 = 0.3;
const GRAB_HAPTIC_S: f64 = 0.03;
/// The haptic pulse for hitting a lantern.
const HIT_HAPTIC_STRENGTH: f32 = 0.8;
const HIT_HAPTIC_S: f64 = 0.1;

/// One hand's tracking data, held orb and teleport arc.
#[derive(Clone, Copy, Default)]
pub(super) struct HandState {
    pub(super) hand: Option<Hand>,
    pub(super) holds: Option<usize>,
    pub(super) teleport_arc: Option<TeleportArc>,
}

/// The player's play space, head and hands. The simulation sees only the resulting commands.
pub(super) struct Player {
    pub(super) space: PlaySpace,
    pub(super) head: Head,
    pub(super) hand_states: [HandState; 2],
    pub(super) menu: Option<Menu>,
    pub(super) is_watching: bool,
    has_been_tracked: bool,
}

impl Player {
    pub(super) fn new(settings: Settings, head: Head) -> Self {
        let mut space = PlaySpace::default();
        space.settings = settings;
        Self {
            space,
            head,
            hand_states: Default::default(),
            menu: None,
            is_watching: false,
            has_been_tracked: false,
        }
    }

    pub(super) fn restart(&mut self) {
        self.hand_states = self
            .hand_states
            .map(|hand_state| HandState { hand: hand_state.hand, ..HandState::default() });
        self.space.recentre();
    }

    /// The eyes' height above the game's floor.
    pub(super) fn eye_height_m(&self) -> f64 {
        let tracked_m = self.head.pose().position.y;
        if self.space.settings.seated { PlaySpace::STANDING_EYES_M } else { tracked_m }
    }

    pub(super) fn control(
        &mut self,
        tracking: Tracking,
        layout: &Layout,
        moment: &Moment<'_, VrRules>,
        command: &mut Command,
        requests: &mut Requests,
    ) {
        let round = moment.snapshot;
        self.head = tracking.head;
        self.space.settings.seated |= !tracking.has_floor;
        let is_first = !std::mem::replace(&mut self.has_been_tracked, true);
        if tracking.recentred || (is_first && self.space.settings.seated) {
            self.space.recentre();
        }
        let [left, right] = tracking.hands.map(|hand| hand.unwrap_or_default().stick);
        self.space.snap_turn(right.x, &self.head);
        if self.is_watching {
            return;
        }
        for (side, hand) in tracking.hands.into_iter().enumerate() {
            let last =
                std::mem::replace(&mut self.hand_states[side].hand, hand).unwrap_or_default();
            // A hand that loses tracking, as it can behind the head during a throw, keeps its orb.
            let Some(hand) = hand else { continue };
            if hand.menu && !last.menu {
                self.menu = self.menu.is_none().then(|| Menu::in_front_of(self.head.pose()));
            }
            if self.menu.is_some() {
                self.hand_states[side].teleport_arc = None;
                let is_clicked = (hand.trigger && !last.trigger) || (hand.squeeze && !last.squeeze);
                self.point_at_menu(hand.aim, is_clicked, requests);
                continue;
            }
            self.grab(side, [last, hand], layout, round, requests);
            let teleport_arc = &mut self.hand_states[side].teleport_arc;
            if !hand.trigger {
                command.teleport = teleport_arc
                    .take()
                    .and_then(|teleport_arc| teleport_arc.landing)
                    .or(command.teleport);
            } else if teleport_arc.is_some() {
                *teleport_arc = Some(TeleportArc::cast(
                    self.space.place(hand.aim),
                    layout,
                    round.lift,
                    &moment.world(),
                ));
            }
            command.fists[side] = HandCommand {
                offset: self.space.place(hand.grip).position - round.floor,
                throw: self.space.rotation() * hand.velocity * THROW_GAIN,
                holds: self.hand_states[side].holds,
            };
        }
        let head_angles = Angles::with_roll(self.space.place(self.head.pose()).rotation).0;
        command.gaze_deg = DVec2::new(head_angles.yaw_deg, head_angles.pitch_deg);
        command.glide = self.space.glide(left, &self.head);
        requests.set_time_scale(if self.menu.is_some() { 0.0 } else { 1.0 });
        play_hit_haptics(round, requests);
    }

    fn point_at_menu(&mut self, aim: Pose, is_clicked: bool, requests: &mut Requests) {
        let Some(item) = self.menu.and_then(|menu| menu.item_under(aim)).filter(|_| is_clicked)
        else {
            return;
        };
        item.apply(&mut self.space);
        if item == MenuItem::Restart {
            requests.restart();
        }
        self.menu
            .take_if(|_| matches!(item, MenuItem::Resume | MenuItem::Recentre | MenuItem::Restart));
    }

    /// A squeeze or a trigger pull grabs an orb. A pull that grabs nothing starts aiming a
    /// teleport.
    fn grab(
        &mut self,
        side: usize,
        [last, hand]: [Hand; 2],
        layout: &Layout,
        round: &Round,
        requests: &mut Requests,
    ) {
        let squeezes = hand.squeeze && !last.squeeze;
        let pulls = hand.trigger && !last.trigger;
        let others = self.hand_states[1 - side].holds;
        let hand_state = &mut self.hand_states[side];
        hand_state.holds.take_if(|_| !hand.squeeze && !hand.trigger);
        if hand_state.holds.is_some() || !(squeezes || pulls) {
            return;
        }
        let grip = self.space.place(hand.grip).position;
        let aim = self.space.place(hand.aim);
        let station = layout.stations[round.station].pose(round.lift);
        let off_deg = |at: DVec3| match at.distance(grip) {
            // A touched orb gets a negative score, so it wins over any that is only pointed at.
            near_m if near_m < TOUCH_M => near_m - TOUCH_M,
            _ => aim.forward().angle_between(at - aim.position).to_degrees(),
        };
        let free = (0..Round::ORBS)
            .filter(|&orb| round.orbs[orb].state == OrbState::Racked && Some(orb) != others);
        let near = free
            .map(|orb| (orb, rack_position(station, orb)))
            .filter(|(_, at)| at.distance(grip) < GRAB_RANGE_M);
        let best = near.min_by(|a, b| off_deg(a.1).total_cmp(&off_deg(b.1)));
        hand_state.holds =
            best.filter(|&(_, at)| squeezes || off_deg(at) < POINT_DEG).map(|(orb, _)| orb);
        if hand_state.holds.is_none() {
            hand_state.teleport_arc = hand_state.teleport_arc.or(pulls.then(TeleportArc::default));
            return;
        }
        requests.buzz(side, GRAB_HAPTIC_STRENGTH, GRAB_HAPTIC_S);
        if round.outcome != Outcome::Running && round.time_s - round.ended_at_s > RESTART_DELAY_S {
            requests.restart();
        }
    }
}

fn play_hit_haptics(round: &Round, requests: &mut Requests) {
    for event in round.journal.new_events() {
        if let GameEvent::LanternHit { hand, .. } = event.kind {
            requests.buzz(hand, HIT_HAPTIC_STRENGTH, HIT_HAPTIC_S);
        }
    }
}
