//! Following the chest, not the feet.

use serde::Deserialize;

use crate::report::{Fault, Meaning, Shape};
use crate::stages::check::{COORDINATE, in_range};
use crate::stages::{Context, Invalid, Shot, Stage};

/// `pivot`: raises the point that is followed, looked at and collided from.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Pivot {
    /// Metres above the target's position.
    pub height: f64,
}

impl Default for Pivot {
    fn default() -> Self {
        Self { height: 1.5 }
    }
}

impl Stage for Pivot {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        let rise = cx.up() * self.height;
        shot.move_goal(rise);
        for point in [&mut shot.focus, &mut shot.pivot].into_iter().flatten() {
            *point += rise;
            cx.draw(Shape::Sphere(*point, 0.06), Meaning::Subject);
        }
        Ok(())
    }

    fn check(&self) -> Result<(), Invalid> {
        in_range!(self, height: COORDINATE);
        Ok(())
    }
}
