//! Clips and level files, damaged at random, through the reader that `check` uses.

use std::fs;
use std::path::Path;

use sightline_lab::{check, read_clip};

const BAD_VALUES: [&str; 12] =
    ["", "0", "-1", "-", "1e9", "-1e9", "1e-300", "1e300", "nan", "999", "[]", "\"é\""];

/// Checks `tries` damaged copies of each file in `folder` of the assets, and calls `good` on the
/// valid ones.
fn damage(folder: &str, tries: usize, good: impl Fn(&Path)) {
    let tries = if std::env::var_os("SIGHTLINE_FULL").is_some() { 10 * tries } else { tries };
    let scratch = tempfile::TempDir::new().unwrap();
    let mut passed = 0;
    let mut refused = 0;
    for entry in
        fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../assets").join(folder))
            .unwrap()
    {
        let entry = entry.unwrap();
        let mut random = fastrand::Rng::with_seed(9);
        let clean = fs::read(entry.path()).unwrap();
        let path = scratch.path().join(entry.file_name());
        let digits: Vec<_> = (0..clean.len()).filter(|at| clean[*at].is_ascii_digit()).collect();
        for _ in 0..tries {
            let at = if random.u8(..4) == 0 {
                random.usize(..clean.len())
            } else {
                *random.choice(&digits).unwrap()
            };
            fs::write(
                &path,
                [&clean[..at], random.choice(BAD_VALUES).unwrap().as_bytes(), &clean[at + 1..]]
                    .concat(),
            )
            .unwrap();
            match check(&path, &|_, _| None, &Default::default()) {
                Ok(_) => {
                    passed += 1;
                    good(&path);
                }
                Err(_) => refused += 1,
            }
        }
    }
    assert!(passed > 0 && refused > 0, "{passed} passed, and {refused} were refused");
}

#[test]
fn no_damage_to_a_clip_makes_its_reader_panic_or_lose_what_it_read() {
    damage("clips", 200, |path| {
        let clip = read_clip(path).unwrap();
        assert_eq!(
            sightline_camera::clips::Clip::from_json(&clip.to_json()).unwrap().to_json(),
            clip.to_json()
        );
    });
}

#[test]
fn no_damage_to_a_level_makes_its_reader_panic_or_hang() {
    damage("levels", 12, |_| {});
}
