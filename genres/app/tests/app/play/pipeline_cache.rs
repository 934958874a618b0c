//! The pipeline cache on disk.

use std::fs;

use crate::sandbox::{Ended, SIGHTLINE, Sandbox};

#[test]
fn a_damaged_cache_is_replaced_and_one_that_cannot_be_written_is_left_alone() {
    let sandbox = Sandbox::new();
    let play = || {
        let words = "play launch --demo --headless --validate --seconds 0 --size 32x18";
        let mut play = sandbox.command(SIGHTLINE, words);
        let ended = Ended::of(play.env("XDG_CACHE_HOME", sandbox.path("cache")));
        ended.expect(0, &[]);
        assert!(!ended.printed.contains("warning"), "{}", ended.printed);
    };
    play();
    let [name] = sandbox.list("cache/sightline").try_into().unwrap();
    let cache = sandbox.path("cache/sightline").join(name);
    let good = fs::read(&cache).unwrap();
    // After the checksum comes Vulkan's header: its length, and version 1.
    assert_eq!(good[8..16], [32, 0, 0, 0, 1, 0, 0, 0]);

    fs::write(&cache, [&good[..20], &[0xFF; 4000]].concat()).unwrap();
    play();
    assert_eq!(fs::read(&cache).unwrap()[8..40], good[8..40]);

    fs::remove_file(&cache).unwrap();
    fs::create_dir(&cache).unwrap();
    play();
    assert!(cache.is_dir());
}
