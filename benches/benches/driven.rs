//! The cost of a driven value: one camera with ten of them, against the same one with none.

use std::hint::black_box;
use std::process::ExitCode;

use criterion::Criterion;
use glam::DVec3;
use sightline_benches::footprint::hold_to_budgets;
use sightline_benches::{median_ns, uneven_frames};
use sightline_camera::{Brain, Frame, Rig, Target};

/// Each `#` is a number that is either fixed or driven.
const RIG: &str = "
[cameras.main]
follow = 'player'
lens = { focus_distance = # }
look = { scale = # }
goal = [{ kind = 'pivot', height = # }, { kind = 'look_ahead', seconds = #, max = # }]
body = { kind = 'orbit', distance = #, shoulder = [#, #], max_lag = #, low_angle_widen_deg = # }
";
const CURVE: &str = "curve = [[-20, 1], [0, 2], [20, 1.5]]";
const BUDGET_NS: f64 = 25.0;

/// The signal and the speed change on every frame, and the state twice in each lap.
fn brain(number: &str) -> impl FnMut() + use<> {
    let rig = Rig::from_toml(&RIG.replace('#', number)).expect("a valid rig");
    let (mut brain, mut next) = (Brain::new(&rig), uneven_frames());
    move || {
        let (dt, position) = next();
        let cues = brain.cues_mut();
        cues.set_target("player", Target::at(position).moving(position * DVec3::X));
        cues.set_signal("slider", position.x);
        cues.set_state("aim", position.z > 0.0);
        black_box(brain.update(&Frame::new(dt)));
    }
}

fn main() -> ExitCode {
    let criterion = &mut Criterion::default().configure_from_args();
    let fixed = median_ns(criterion, "driven/none", brain("1.5"));
    let count = RIG.matches('#').count() as f64;
    let rows = [
        ("ns for a signal", "signal = 'slider'"),
        ("ns for a signal, damped", "signal = 'slider', damping_s = 0.5"),
        ("ns for a condition, damped", "state = 'aim && !crouch', damping_s = 0.5"),
        ("ns for the pitch", "source = 'pitch'"),
        ("ns for the speed, damped", "source = 'speed', damping_s = 0.5"),
    ]
    .map(|(name, keys)| {
        let frame = brain(&format!("{{ {keys}, {CURVE} }}"));
        let driven = median_ns(criterion, &format!("driven/{name}"), frame);
        (name, driven.zip(fixed).map(|(driven, fixed)| (driven - fixed) / count), BUDGET_NS)
    });
    hold_to_budgets(&rows)
}
