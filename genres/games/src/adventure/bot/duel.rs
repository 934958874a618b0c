//! How a bot fights: lock on, close in, strike, and be elsewhere when the blow comes.

use glam::{DVec2, Vec3Swizzles};

use crate::adventure::rules::{Command, Deed, Foe, Hero, Mood, Quest, Shockwave};
use crate::kit::navigation::Leg;

/// How long it takes to notice a wind-up.
const REACTION_S: f64 = 0.2;
/// It keeps this much clear of a blow's edge.
const CLEARANCE_M: f64 = 1.0;
/// It jumps this long before a shockwave would arrive.
const JUMP_LEAD_S: f64 = 0.2;
/// It uses its bow on the colossus from further than this, while that has over this share of its health.
const ARCHERY: (f64, f64) = (5.5, 0.82);
/// It backs straight off within the first share of a foe's beat, and only circles beyond the second.
const LEASH: (f64, f64) = (0.4, 0.7);

/// The command for fighting the nearest foe that is after this player, if there is one.
pub(super) fn fight(quest: &Quest, player: usize) -> Option<Command> {
    let (round, hero) = (&quest.ticks.now, &quest.ticks.now.heroes[player]);
    let distance_m = |foe: &Foe| foe.feet().distance(hero.feet());
    let is_threat = |(index, foe): &(usize, &Foe)| {
        let is_open = || {
            foe.breed.is_giant
                || Leg::find(&quest.physics, hero.feet(), foe.feet()).is_some_and(|leg| !leg.leap)
        };
        let is_engaged = hero.lock == Some(*index) && distance_m(foe) < foe.breed.beat_m;
        foe.is_awake() && (is_engaged || (foe.guards(hero.feet()) && is_open()))
    };
    let threats = round.foes.iter().enumerate().filter(is_threat);
    let (index, foe) = threats.min_by(|a, b| distance_m(a.1).total_cmp(&distance_m(b.1)))?;

    let mut command = Command { lock: Some(index), jump_held: true, ..Command::default() };
    let toward = (foe.feet() - hero.feet()).xz().normalize_or_zero();
    let gap_m = distance_m(foe) - foe.radius_m();
    let mood_s = round.time_s - foe.mood_at_s;
    let is_fresh = foe.health.left() > ARCHERY.1 * foe.health.most();
    if foe.mood == Mood::WindingUp {
        command.movement = dodge(hero, foe, toward) * f64::from(mood_s > REACTION_S);
    } else if foe.breed.is_giant && distance_m(foe) > ARCHERY.0 && is_fresh {
        // It watches the giant stir before it draws.
        let has_risen = foe.mood != Mood::Waking || mood_s > foe.breed.waking_s / 2.0;
        command.aim = has_risen.then(|| foe.target().point(0.7));
        (command.attack, command.lock) = (command.aim.is_some(), None);
    } else if quest.physics.cast_ray(hero.chest(), foe.nearest_point(hero.chest())).is_some() {
        // Something is between them, most likely a pillar, so it steps round.
        command.movement = 0.7 * toward.perp();
    } else {
        command.movement = toward * (gap_m - 0.7 * Hero::REACH_M).clamp(0.0, 1.0);
        // A strike that is begun just before the foe is ready again cannot be got out of.
        let is_late =
            foe.mood == Mood::Recovering && mood_s + Hero::STRIKE_S > foe.breed.recovery_s;
        command.attack = gap_m < Hero::REACH_M && hero.deed == Deed::Free && !is_late;
    }
    if let Some(wave) = round.shockwave {
        let lead_m = hero.feet().distance(wave.center) - wave.radius_m(round.time_s);
        command.jump = (0.0..JUMP_LEAD_S * Shockwave::SPEED).contains(&lead_m);
    }
    Some(command)
}

/// Backwards out of the blast, curving round the foe as it nears the edge of the foe's beat.
fn dodge(hero: &Hero, foe: &Foe, toward: DVec2) -> DVec2 {
    let peril_m = foe.breed.blast_m + CLEARANCE_M - hero.feet().distance(foe.blast_center());
    let homeward = (foe.post - hero.feet()).xz();
    let round = toward.perp() * toward.perp().dot(homeward).signum();
    let strayed = (homeward.length() / foe.breed.beat_m - LEASH.0) / (LEASH.1 - LEASH.0);
    (-toward).lerp(round, strayed.clamp(0.0, 1.0)).normalize_or_zero()
        * (2.0 * peril_m).clamp(0.0, 1.0)
}
