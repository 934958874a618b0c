//! Shots in flight, and the sparks that fly from what has just happened.

use glam::DVec2;
use sightline_sim::scene::{Color, DrawList, Particle};

use super::{FIRE, FROST, color_of};
use crate::arpg::rules::{Happening, Kind, Round, Shot};
use crate::kit::effects::Burst;
use crate::kit::panels::{BLOOD, CREAM};

const ASH: Color = Color::rgb(0.07, 0.05, 0.08).with_alpha(0.7);

fn sparks(count: u32, reach_m: f64, life_s: f64, color: Color) -> Burst {
    let (reach_m, color) = (DVec2::new(reach_m, 0.4 + 0.5 * reach_m), color.scaled(3.0));
    Burst { count, life_s, reach_m, radius_m: 0.09, color, dust: false }
}

fn smoke(reach_m: f64) -> Burst {
    Burst {
        radius_m: 0.2 * reach_m as f32 + 0.1,
        color: ASH,
        dust: true,
        ..sparks(9, reach_m, 0.8, ASH)
    }
}

pub(super) fn draw(list: &mut DrawList, round: &Round) {
    let time_s = round.time_s;
    for shot in round.shots.iter() {
        let (at, velocity) = (shot.position(time_s), shot.velocity());
        let color = if shot.load == Shot::Fire { FIRE } else { FROST };
        let tail = velocity * (shot.age_s(time_s) / 2.0).min(0.05);
        list.particles.extend([
            Particle::spark(at - tail, 0.26, color.scaled(2.0)).stretched(tail.as_vec3()),
            Particle::spark(at, 0.75, color.with_alpha(0.3)),
            Particle::spark(at, 0.28, color.lerp(CREAM, 0.3).scaled(4.0)),
        ]);
    }
    for entry in round.journal.since(0) {
        let mut burst =
            |burst: Burst| burst.draw(list, entry.at, time_s - entry.time_s, entry.serial);
        match entry.what {
            Happening::Hit { is_critical, .. } => {
                burst(sparks(if is_critical { 12 } else { 6 }, 1.2, 0.3, CREAM))
            }
            Happening::Hurt { .. } => burst(sparks(8, 1.0, 0.35, BLOOD)),
            Happening::Healed => {
                burst(Burst { reach_m: DVec2::new(0.9, 3.0), ..sparks(24, 0.0, 0.9, BLOOD) })
            }
            Happening::Nova { .. } => {
                burst(Burst { reach_m: DVec2::new(6.0, 1.6), ..sparks(70, 0.0, 0.6, FROST) })
            }
            Happening::Shattered => burst(sparks(14, 1.6, 0.35, FROST)),
            Happening::Scorched => burst(sparks(8, 0.9, 0.3, FIRE)),
            Happening::Slammed { radius_m } => {
                burst(smoke(radius_m));
                burst(sparks(24, 1.3 * radius_m, 0.55, FIRE));
            }
            Happening::Slain(kind) => {
                let (count, reach_m) = match kind {
                    Kind::King => (160, 9.0),
                    Kind::Champion => (50, 3.5),
                    _ => (10, 1.3),
                };
                burst(smoke(f64::min(reach_m, 4.0)));
                burst(sparks(count, reach_m, 0.4 + 0.2 * reach_m, FIRE));
            }
            Happening::Took(prize) => burst(sparks(8, 0.7, 0.4, color_of(prize))),
            Happening::Roared => burst(sparks(60, 7.0, 0.9, FIRE)),
        }
    }
}
