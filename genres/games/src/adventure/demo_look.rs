//! Simulated right-stick input for demos. It moves only the camera; the rules never read it.

use glam::DVec2;
use sightline_camera::math::Angles;
use sightline_camera::{Look, View};

use super::rules::{CharacterState, Hero};
use crate::kit::demo_stick::{DemoStick, Habit};

/// The aim camera turns slowly, so aiming uses the stick's full deflection.
const AIMING: Habit = Habit { start_deg: 2.5, stop_deg: 1.0, max_push: 1.0 };

#[derive(Clone, Copy, Default)]
pub(super) struct DemoLook(DemoStick);

impl DemoLook {
    /// The look input that turns `view` toward the hero's aim point or direction of travel.
    pub(super) fn look(&mut self, view: &View, hero: &Hero, dt: f64) -> Look {
        let stick = if hero.aiming {
            self.0.turn(view, Angles::toward(hero.aim - view.unshaken.position), AIMING, dt)
        } else if hero.state == CharacterState::Free && hero.lock.is_none() {
            self.0.follow(view, &hero.walker, dt)
        } else {
            self.0.turn(view, Angles::toward(view.unshaken.forward()), Habit::TRAVELLING, dt)
        };
        // Release the stick during lock-on, so that the rig's own steering takes over.
        Look::stick(if hero.lock.is_some() && !hero.aiming { DVec2::ZERO } else { stick })
    }
}
