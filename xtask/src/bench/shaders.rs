//! What AMD's shader compiler makes of the games' pipelines, and how long it takes.

use anyhow::{Context, Result, ensure};

use super::scorecard::{Scorecard, number};
use crate::cargo;
use crate::drivers::{Radv, TIERS};

/// With more vector registers than this, RDNA 2 keeps fewer than 4 waves of 64 on a SIMD.
const MAX_VGPRS: f64 = 128.0;

pub(super) fn measure(card: &mut Scorecard) -> Result<()> {
    let games = cargo::games()?.join(" ");
    for tier in TIERS {
        let words = format!("bench {games} --quality {tier} --warm-up 2 --frames 1");
        let mut bench = Radv::new()?.command(&card.sightline, &words)?;
        eprintln!("Measuring the shaders of {tier}");
        let ended = bench.env("RADV_DEBUG", "shaderstats").output()?;
        let printed = String::from_utf8_lossy(&ended.stderr);
        ensure!(ended.status.success(), "`sightline {words}` failed on RADV:\n{printed}");
        // Each shader has one line for each statistic, such as `VGPRs: 24`.
        let most = |statistic: &str| {
            let value = |line: &str| line.strip_prefix(statistic)?.strip_prefix(": ")?.parse().ok();
            let most = printed.lines().filter_map(value).reduce(f64::max);
            most.with_context(|| format!("RADV did not print {statistic}"))
        };
        card.hold(&format!("{tier}: most VGPRs in a shader"), most("VGPRs")?, ..=MAX_VGPRS);
        for spills in ["Spilled VGPRs", "Spilled SGPRs"] {
            card.hold(&format!("{tier}: most {spills}"), most(spills)?, ..=0.0);
        }
        card.note(format!("{tier}: most instructions in a shader: {}", most("Instructions")?));
    }

    let radv = Radv::new()?;
    let load_ms = || {
        let words = "bench adventure --quality full --warm-up 2 --frames 1";
        let results = card.results("shaders", &mut radv.command(&card.sightline, words)?)?;
        number(&results, "/scenes/0/pipelines/ahead_ms")
    };
    let [cold_ms, cached_ms] = [load_ms()?, load_ms()?];
    card.note(format!("adventure's pipelines: {cold_ms:.0} ms, and {cached_ms:.0} ms when cached"));
    card.hold("adventure's pipelines, cached ÷ compiled", cached_ms / cold_ms, ..=0.5);
    Ok(())
}
