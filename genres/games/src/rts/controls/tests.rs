use glam::dvec2;
use sightline_camera::{Lens, Pose};
use sightline_sim::tick::{Rules, Setup};

use super::super::rules::War;
use super::*;

/// Views of the first army from the side of a hill, in both projections and three shapes of pane.
fn views(round: &Round) -> impl Iterator<Item = View> {
    let army = round.troops(0).next().unwrap().at;
    let pose = Pose::looking_at(army + DVec3::new(9.0, 22.0, 24.0), army);
    [Lens::perspective(40.0), Lens::orthographic(24.0)].into_iter().flat_map(move |lens| {
        [16.0 / 9.0, 8.0 / 9.0, 32.0 / 9.0].map(|aspect| View::new(pose, lens, aspect))
    })
}

#[test]
fn a_box_takes_just_the_units_that_are_drawn_inside_it() {
    let war = War::new(&Setup::new(1, 0)).unwrap();
    let (from, to) = (dvec2(0.3, -0.35), dvec2(-0.1, 0.2));
    for view in views(war.round()) {
        let mut taken = 0;
        for unit in war.round().troops(0) {
            let at = view.project(unit.middle()).unwrap();
            let is_inside = at == at.clamp(from.min(to), from.max(to));
            assert_eq!(boxed(&view, from, to).takes(0, unit.middle()), is_inside);
            taken += usize::from(is_inside);
        }
        assert!((1..32).contains(&taken), "{taken} of 32");
    }
}

#[test]
fn a_click_finds_the_unit_and_the_hillside_that_are_drawn_under_it() {
    let war = War::new(&Setup::new(1, 0)).unwrap();
    let round = war.round();
    for view in views(round) {
        for slot in round.slots(0).filter(|slot| round.units[*slot].is_troop()) {
            let unit = &round.units[slot];
            let [body, feet] = [unit.middle(), unit.at].map(|at| view.project(at).unwrap());
            assert_eq!(unit_at(&view, body, round, |side| side == 0), Some(slot));
            assert_eq!(unit_at(&view, body, round, |side| side == 1), None);
            assert!(ground_at(&view, feet, &war.terrain).distance(unit.at) < 1e-6);
        }
    }
}
