//! Particle effects for projectiles and for recent events.

use glam::DVec2;
use sightline_sim::scene::{Color, DrawList, Particle};

use super::{FIRE, FROST, item_color};
use crate::arpg::rules::{EnemyKind, GameEvent, ProjectileKind, Round};
use crate::kit::effects::Burst;
use crate::kit::panels::{BLOOD, CREAM};

const ASH: Color = Color::rgb(0.07, 0.05, 0.08).with_alpha(0.7);

fn sparks(count: u32, reach_m: f64, life_s: f64, color: Color) -> Burst {
    let reach_m = DVec2::new(reach_m, 0.4 + 0.5 * reach_m);
    let color = color.scaled(3.0);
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
    for projectile in round.projectiles.iter() {
        let position = projectile.position(time_s);
        let velocity = projectile.velocity();
        let color = if projectile.payload == ProjectileKind::Fire { FIRE } else { FROST };
        let tail = velocity * (projectile.age_s(time_s) / 2.0).min(0.05);
        list.particles.extend([
            Particle::spark(position - tail, 0.26, color.scaled(2.0)).stretched(tail.as_vec3()),
            Particle::spark(position, 0.75, color.with_alpha(0.3)),
            Particle::spark(position, 0.28, color.lerp(CREAM, 0.3).scaled(4.0)),
        ]);
    }
    for event in round.journal.iter() {
        let mut burst =
            |burst: Burst| burst.draw(list, event.position, time_s - event.time_s, event.serial);
        match event.kind {
            GameEvent::Hit { is_critical, .. } => {
                burst(sparks(if is_critical { 12 } else { 6 }, 1.2, 0.3, CREAM))
            }
            GameEvent::Hurt { .. } => burst(sparks(8, 1.0, 0.35, BLOOD)),
            GameEvent::Healed => {
                burst(Burst { reach_m: DVec2::new(0.9, 3.0), ..sparks(24, 0.0, 0.9, BLOOD) })
            }
            GameEvent::Nova { .. } => {
                burst(Burst { reach_m: DVec2::new(6.0, 1.6), ..sparks(70, 0.0, 0.6, FROST) })
            }
            GameEvent::BoltImpact => burst(sparks(14, 1.6, 0.35, FROST)),
            GameEvent::FireballImpact => burst(sparks(8, 0.9, 0.3, FIRE)),
            GameEvent::GroundSlam { radius_m } => {
                burst(smoke(radius_m));
                burst(sparks(24, 1.3 * radius_m, 0.55, FIRE));
            }
            GameEvent::Killed(kind) => {
                let (count, reach_m) = match kind {
                    EnemyKind::King => (160, 9.0),
                    EnemyKind::Champion => (50, 3.5),
                    _ => (10, 1.3),
                };
                burst(smoke(f64::min(reach_m, 4.0)));
                burst(sparks(count, reach_m, 0.4 + 0.2 * reach_m, FIRE));
            }
            GameEvent::PickedUp(item) => burst(sparks(8, 0.7, 0.4, item_color(item))),
            GameEvent::BossRoar => burst(sparks(60, 7.0, 0.9, FIRE)),
        }
    }
}
