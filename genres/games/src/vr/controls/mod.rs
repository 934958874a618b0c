//! From a tracked head and hands to a command in world space.

mod leap;
mod menu;
mod preview;

use glam::{DVec2, DVec3};
use sightline_camera::Pose;
use sightline_camera::math::Angles;
use sightline_camera::vr::{Head, PlaySpace, Settings};
use sightline_engine::frame::Requests;
use sightline_engine::input::{Hand, Tracking};
use sightline_sim::tick::{Moment, Outcome};

pub(super) use leap::Leap;
pub(super) use menu::{Item, Menu};
pub(super) use preview::Preview;

use super::rules::{CALL_M, Command, Course, Fist, Happening, Keeping, Range, Round, rack};

/// Nobody throws as hard with a controller in their hand as with a ball.
const THROW_GAIN: f64 = 1.7;
/// A trigger takes an orb that the hand touches or points at. Otherwise it teleports.
const TOUCH_M: f64 = 0.2;
const POINT_DEG: f64 = 10.0;
/// A round cannot be begun again sooner, so that its last throws do not do it by accident.
const AFTERMATH_S: f64 = 2.0;
/// The strength and the seconds of each buzz.
const GRAB_BUZZ: (f32, f64) = (0.3, 0.03);
const HIT_BUZZ: (f32, f64) = (0.8, 0.1);

/// What one hand is doing.
#[derive(Clone, Copy, Default)]
pub(super) struct Grasp {
    pub(super) hand: Option<Hand>,
    pub(super) holds: Option<usize>,
    pub(super) leap: Option<Leap>,
}

/// The player's body and settings. The simulation sees only their commands.
pub(super) struct Player {
    pub(super) space: PlaySpace,
    pub(super) head: Head,
    pub(super) grasps: [Grasp; 2],
    pub(super) menu: Option<Menu>,
    pub(super) is_watching: bool,
    has_been_tracked: bool,
    /// The last journal entry that their hands have felt.
    felt: u64,
}

impl Player {
    pub(super) fn new(settings: Settings, head: Head) -> Self {
        let mut space = PlaySpace::default();
        space.settings = settings;
        let grasps = Default::default();
        Self {
            space,
            head,
            grasps,
            menu: None,
            is_watching: false,
            has_been_tracked: false,
            felt: 0,
        }
    }

    pub(super) fn begin_round(&mut self) {
        self.grasps = self.grasps.map(|grasp| Grasp { hand: grasp.hand, ..Grasp::default() });
        self.felt = 0;
        self.space.recentre();
    }

    /// How far their eyes are over the game's floor.
    pub(super) fn eye_height_m(&self) -> f64 {
        let tracked_m = self.head.pose().position.y;
        if self.space.settings.seated { PlaySpace::STANDING_EYES_M } else { tracked_m }
    }

    pub(super) fn control(
        &mut self,
        tracking: Tracking,
        course: &Course,
        moment: &Moment<'_, Range>,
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
            let last = std::mem::replace(&mut self.grasps[side].hand, hand).unwrap_or_default();
            // A hand that is lost, as it may be behind the head in a throw, keeps what it holds.
            let Some(hand) = hand else { continue };
            if hand.menu && !last.menu {
                self.menu = self.menu.is_none().then(|| Menu::before(self.head.pose()));
            }
            if self.menu.is_some() {
                self.grasps[side].leap = None;
                let chooses = (hand.trigger && !last.trigger) || (hand.squeeze && !last.squeeze);
                self.point_at_menu(hand.aim, chooses, requests);
                continue;
            }
            self.grab(side, [last, hand], course, round, requests);
            let leap = &mut self.grasps[side].leap;
            if !hand.trigger {
                command.teleport = leap.take().and_then(|leap| leap.landing).or(command.teleport);
            } else if leap.is_some() {
                *leap = Some(Leap::cast(
                    self.space.place(hand.aim),
                    course,
                    round.lift,
                    &moment.world(),
                ));
            }
            command.fists[side] = Fist {
                offset: self.space.place(hand.grip).position - round.floor,
                throw: self.space.rotation() * hand.velocity * THROW_GAIN,
                holds: self.grasps[side].holds,
            };
        }
        let gaze = Angles::with_roll(self.space.place(self.head.pose()).rotation).0;
        command.gaze_deg = DVec2::new(gaze.yaw_deg, gaze.pitch_deg);
        command.glide = self.space.glide(left, &self.head);
        requests.set_time_scale(if self.menu.is_some() { 0.0 } else { 1.0 });
        self.feel(round, requests);
    }

    fn point_at_menu(&mut self, aim: Pose, chooses: bool, requests: &mut Requests) {
        let Some(item) = self.menu.and_then(|menu| menu.item_under(aim)).filter(|_| chooses) else {
            return;
        };
        item.apply(&mut self.space);
        if item == Item::Restart {
            requests.restart();
        }
        self.menu.take_if(|_| matches!(item, Item::Resume | Item::Recentre | Item::Restart));
    }

    /// A squeeze or a pull takes an orb; a pull that takes none begins a teleport.
    fn grab(
        &mut self,
        side: usize,
        [last, hand]: [Hand; 2],
        course: &Course,
        round: &Round,
        requests: &mut Requests,
    ) {
        let (squeezes, pulls) = (hand.squeeze && !last.squeeze, hand.trigger && !last.trigger);
        let (others, grasp) = (self.grasps[1 - side].holds, &mut self.grasps[side]);
        grasp.holds.take_if(|_| !hand.squeeze && !hand.trigger);
        if grasp.holds.is_some() || !(squeezes || pulls) {
            return;
        }
        let (grip, aim) = (self.space.place(hand.grip).position, self.space.place(hand.aim));
        let station = course.stations[round.station].pose(round.lift);
        let off_deg = |at: DVec3| match at.distance(grip) {
            // An orb that is touched comes before any that is pointed at, and the nearest first.
            near_m if near_m < TOUCH_M => near_m - TOUCH_M,
            _ => aim.forward().angle_between(at - aim.position).to_degrees(),
        };
        let free = (0..Round::ORBS)
            .filter(|&orb| round.orbs[orb].keeping == Keeping::Racked && Some(orb) != others);
        let near =
            free.map(|orb| (orb, rack(station, orb))).filter(|(_, at)| at.distance(grip) < CALL_M);
        let best = near.min_by(|a, b| off_deg(a.1).total_cmp(&off_deg(b.1)));
        grasp.holds =
            best.filter(|&(_, at)| squeezes || off_deg(at) < POINT_DEG).map(|(orb, _)| orb);
        if grasp.holds.is_none() {
            grasp.leap = grasp.leap.or(pulls.then(Leap::default));
            return;
        }
        requests.buzz(side, GRAB_BUZZ.0, GRAB_BUZZ.1);
        if round.outcome != Outcome::Running && round.time_s - round.ended_at_s > AFTERMATH_S {
            requests.restart();
        }
    }

    fn feel(&mut self, round: &Round, requests: &mut Requests) {
        for entry in round.journal.unread(&mut self.felt) {
            if let Happening::Hit { hand, .. } = entry.what {
                requests.buzz(hand, HIT_BUZZ.0, HIT_BUZZ.1);
            }
        }
    }
}
