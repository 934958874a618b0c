//! The reasons that a brain gives for its choice of camera.

use crate::bench::*;

const RIG: &str = "
    [cameras.walk]
    [cameras.twin]
    when = 'twin'
    [cameras.off]
    enabled = false
    [cameras.aim]
    priority = 3
    when = 'aim && speed < 2'
    [cameras.hall]
    priority = 2
    zone = 'hall'
    zone_delay_s = 1
    [cameras.tour]
    priority = 9
    when = 'tour'
    sequence = [{ camera = 'first', hold_s = 1 }, { camera = 'second', hold_s = 1 }]
    [cameras.first]
    [cameras.second]";

/// Steps, and checks which cameras are live and the reasons of some.
#[track_caller]
fn expect(bench: &mut Bench, live: &[&str], reasons: &[(&str, &str)]) {
    bench.step(DT);
    let standings = bench.brain.standings();
    let found = standings.iter().filter(|it| it.is_live).map(|it| it.camera.as_str());
    assert_eq!(found.collect::<Vec<_>>(), live);
    assert!(standings.len() == 8 && standings.is_sorted_by_key(|it| -it.priority));
    for (camera, reason) in reasons {
        let own = standings.iter().find(|it| it.camera == **camera).unwrap();
        assert!(own.reason.contains(reason), "{camera}: {}", own.reason);
    }
}

#[test]
fn a_brain_says_why_each_camera_is_live_or_is_not() {
    let bench = &mut Bench::new(RIG);
    assert_eq!(bench.brain.standings(), []);
    let at_first = [
        ("walk", "It is the only candidate."),
        ("twin", "The state `twin` has never been set."),
        ("off", "not enabled"),
        ("hall", "The zone `hall` is not published."),
        ("first", "only through `tour`"),
    ];
    expect(bench, &["walk"], &at_first);

    bench.state("twin", true).state("aim", true).cues().set_signal("speed", 2.5);
    bench.cues().set_zone("hall", [block([3., -5., -5.], [9., 5., 5.])]);
    let tied = [
        ("twin", "the latest of the candidates with the highest priority: `twin` holds."),
        ("walk", "`twin` has the same priority and came later"),
        ("aim", "`aim && speed < 2` is false: `aim` is on, `speed` is 2.5."),
        ("hall", "`player` is 3.0 m outside the zone `hall`."),
    ];
    expect(bench, &["twin"], &tied);

    expect(bench.place(v(5., 0., 0.)), &["twin"], &[("hall", "`zone_delay_s`")]);
    bench.run(1.0);
    expect(bench, &["hall"], &[("hall", "in the zone `hall`"), ("twin", "higher priority")]);

    let touring = [("first", "its turn in the sequence"), ("second", "`tour` is showing `first`")];
    expect(bench.state("tour", true), &["tour", "first"], &touring);

    let _guards = ["off", "walk"].map(|camera| bench.brain.push(camera).unwrap());
    let pushed =
        [("walk", "override"), ("off", "`walk` was pushed later"), ("tour", "pushed `walk`")];
    expect(bench, &["walk"], &pushed);
}
