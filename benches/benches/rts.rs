//! A tick of `rts` in which every unit is fighting, with 1,000 units and with 10,000.

use std::process::ExitCode;

use criterion::Criterion;
use sightline_benches::footprint::hold_to_budgets;
use sightline_benches::median_ns;
use sightline_games::rts_rules;
use sightline_sim::tick::{Rules, Setup};

/// The fight restarts this often, so that the armies stay at full size. The restart is included in
/// the time.
const BOUT_S: f64 = 2.0;

fn melee(units: u32) -> impl FnMut() {
    let mut setup = Setup::new(1, 0).with_switch("melee");
    setup.options.insert("units".into(), units.to_string());
    bouts(rts_rules(&setup).expect("a setup that the game takes"))
}

fn bouts<R: Rules>(mut rules: R) -> impl FnMut() {
    let (idle, mut time_s) = ([R::Command::default()], 0.0);
    move || {
        if time_s >= BOUT_S {
            rules.restart();
            time_s = 0.0;
        }
        rules.tick(&idle);
        time_s += R::TICK_S;
    }
}

fn main() -> ExitCode {
    let criterion = &mut Criterion::default().configure_from_args();
    let few = median_ns(criterion, "rts/1,000 units", melee(1_000));
    let many = median_ns(criterion, "rts/10,000 units", melee(10_000));
    hold_to_budgets(&[
        ("A tick with 10,000 units, in ms", many.map(|ns| ns / 1e6), 8.0),
        ("10,000 units ÷ 1,000", many.zip(few).map(|(many, few)| many / few), 12.0),
    ])
}
