//! Fails a scenario in which a camera went live and never had its target. Such a camera holds still,
//! so the audit finds nothing wrong with it.

use std::collections::BTreeMap;

use sightline_camera::Brain;
use sightline_camera::report::Fault;

/// Each camera that has been live, with what it has lacked on every frame so far.
#[derive(Default)]
pub(super) struct TargetCheck {
    cameras: BTreeMap<String, Option<Fault>>,
}

impl TargetCheck {
    pub(super) fn check_frame(&mut self, brain: &Brain) {
        let live = brain.camera();
        let own = brain.diagnostics().iter().filter(|diagnostic| diagnostic.camera == *live);
        let lack = own.map(|diagnostic| &diagnostic.fault).find(|fault| {
            matches!(
                fault,
                Fault::MissingTarget(_)
                    | Fault::NonFiniteTarget(_)
                    | Fault::EmptyGroup(_)
                    | Fault::MissingPath(_)
                    | Fault::NoTarget
            )
        });
        match self.cameras.get_mut(live) {
            Some(lacked) if lack.is_none() => *lacked = None,
            Some(_) => {}
            None => drop(self.cameras.insert(live.to_owned(), lack.cloned())),
        }
    }

    pub(super) fn failures(self) -> impl Iterator<Item = String> {
        self.cameras.into_iter().filter_map(|(camera, lacked)| {
            Some(format!(
                "camera `{camera}` never had its target: {}; check the names, or expect it with \
                 `diagnostics`",
                lacked?
            ))
        })
    }
}
