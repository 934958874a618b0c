//! The cookbook's rigs, their scenarios and their page of the manual.

use std::path::Path;

use sightline_camera::Rig;
use sightline_lab::{Clock, Scenario};

/// `the_example_scenarios_pass_at_every_rate` covers 30, 60, 144 and 240 Hz.
#[test]
fn each_rig_has_a_scenario_with_no_findings_at_unusual_and_uneven_rates() {
    let is_full = std::env::var_os("SIGHTLINE_FULL").is_some();
    let rates_hz = (24..=360).step_by(if is_full { 7 } else { 53 }).map(f64::from);
    let steady = rates_hz.map(|hz| (format!("{hz} Hz"), Clock::steady(hz).unwrap()));
    let clocks: Vec<_> = steady.chain([("uneven frames".to_owned(), Clock::uneven())]).collect();
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("scenarios/cookbook");
    let mut faults = Vec::new();
    for name in Rig::cookbook_names() {
        let path = folder.join(name).with_extension("toml");
        let text = std::fs::read_to_string(&path).unwrap();
        assert!(text.contains(&format!("rig = \"{name}\"")), "{name}");
        // The sweep is the same for every clock, and the other test runs it.
        let text = text.replace("\nsweep =", "\n# sweep =");
        let scenario = Scenario::parse(&text, &path, &|_, _| None).unwrap();
        for (rate, clock) in &clocks {
            let outcome = sightline_lab::test(&scenario, clock, |_| {}).unwrap();
            // The expected frames are at the times of events, which these clocks do not hit.
            let found = outcome.audit.findings.iter();
            faults.extend(found.map(|fault| format!("{name}, {rate}: {fault}")));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn the_manual_quotes_each_rig_as_it_is() {
    let page = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/cookbook.md");
    let page = std::fs::read_to_string(page).unwrap().replace('\r', "");
    for name in Rig::cookbook_names() {
        let link = format!("cookbook/{name}.toml)");
        let section = page.split("\n## ").find(|section| section.contains(&link)).expect(name);
        let quoted = section.split("```").nth(1).and_then(|it| it.strip_prefix("toml\n"));
        for line in quoted.expect(name).lines() {
            assert!(Rig::builtin_toml(name).unwrap().contains(line), "{name} lacks {line}");
        }
    }
}
