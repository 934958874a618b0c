//! What a whole frame of each game costs, and how that of `crowd` grows.

use anyhow::Result;

use super::scorecard::{Scorecard, number};
use crate::cargo;
use crate::drivers::Radv;

const MOST_CPU_MS: f64 = 2.0;
const MOST_MEMORY_MB: f64 = 500.0;
const MOST_GROWTH: f64 = 11.0;
/// Mesa's software driver otherwise fills every core, and the frame's thread is timed while it waits
/// for one. Other drivers ignore this.
const ONE_DRIVER_THREAD: [(&str, &str); 1] = [("LP_NUM_THREADS", "0")];

pub(super) fn measure(card: &mut Scorecard) -> Result<()> {
    // Each has a process of its own, so that the peak is its own too.
    for game in cargo::games()? {
        let timed = format!("{game} --players 4 --size 640x360 --frames 200");
        let timed = card.results(&game, card.bench(&timed).envs(ONE_DRIVER_THREAD))?;
        let name = format!("{game}, four players: CPU time at p95, in ms");
        card.hold(&name, number(&timed, "/scenes/0/cpu_ms/p95")?, ..=MOST_CPU_MS);

        let weighed = format!("{game} --players 4 --warm-up 20 --frames 1");
        let weighed = card.results(&format!("{game}-memory"), &mut card.bench(&weighed))?;
        match number(&weighed, "/peak_memory_bytes") {
            Ok(bytes) => {
                card.hold(&format!("{game}: peak memory, in MB"), bytes / 1e6, ..=MOST_MEMORY_MB)
            }
            Err(_) => card.note(format!("{game}: this system does not tell its peak memory")),
        }
    }
    let [few_ms, many_ms] = [10_000, 100_000].map(|count| {
        let words = format!("crowd --count {count} --size 640x360 --warm-up 10 --frames 120");
        number(
            &card.results(&format!("crowd-{count}"), card.bench(&words).envs(ONE_DRIVER_THREAD))?,
            "/scenes/0/cpu_ms/p50",
        )
    });
    let (few_ms, many_ms) = (few_ms?, many_ms?);
    card.note(format!(
        "crowd's CPU time: {few_ms:.2} ms for 10,000 cubes, {many_ms:.2} ms for 100,000"
    ));
    card.hold("crowd's CPU time, 100,000 ÷ 10,000", many_ms / few_ms, ..=MOST_GROWTH);
    Ok(())
}

/// With nothing drawn, a run can be long enough to meet what is costly only at times, such as a
/// zoom out to the whole map.
pub(super) fn measure_on_radv(card: &mut Scorecard) -> Result<()> {
    let radv = Radv::new()?;
    for game in cargo::games()? {
        let words = format!("bench {game} --players 4 --quality minimum --frames 3000");
        let mut bench = radv.command(&card.sightline, &words)?;
        let timed = card.results(&format!("{game}-radv"), &mut bench)?;
        let [p50, p95, p99] = ["p50", "p95", "p99"]
            .map(|quantile| number(&timed, &format!("/scenes/0/cpu_ms/{quantile}")));
        card.note(format!("{game}: CPU time {:.2} ms at p50, and {:.2} ms at p99", p50?, p99?));
        card.hold(&format!("{game}: CPU time at p95, in ms"), p95?, ..=MOST_CPU_MS);
    }
    Ok(())
}
