//! Publishing cues, and reading them back.

use sightline_camera::{Cues, Name};

use crate::allocator::count;
use crate::bench::v;

#[test]
fn every_name_keeps_its_value_and_its_order_however_many_there_are() {
    let names: Vec<_> = (0..300).map(|n| format!("signal {n}")).collect();
    let mut cues = Cues::default();
    for (count, name) in names.iter().enumerate() {
        cues.set_signal(name, count as f64);
        for (n, name) in names[..=count].iter().enumerate() {
            assert_eq!(cues.signal(&name.as_str().into()), n as f64);
        }
    }
    assert_eq!(count(|| names.iter().for_each(|name| cues.set_signal(name, -1.0))), 0);
    assert!(cues.all_signals().map(|(name, _)| name.as_str()).eq(names.iter().map(String::as_str)));
    assert!(cues.all_signals().all(|(_, value)| value == -1.0));
}

#[test]
fn a_paths_revision_changes_only_with_its_points() {
    let [a, b, c] = [v(0.0, 0.0, 0.0), v(1.0, 0.0, 0.0), v(2.0, 0.0, 0.0)];
    let (mut cues, name) = (Cues::default(), Name::from("rail"));
    let steps = [
        (&[a, b][..], true),
        (&[a, b], false),
        (&[a, b, c], true),
        (&[a, c, c], true),
        (&[a], true),
    ];
    for (points, changes) in steps {
        let before = cues.path_revision(&name);
        cues.set_path("rail", points.iter().copied());
        assert_eq!(cues.path(&name), points);
        assert_eq!(cues.path_revision(&name) != before, changes);
    }
}
