//! Gives a level's zones to a camera.

use std::collections::HashMap;

use sightline_camera::Cues;
use sightline_camera::math::Cuboid;
use sightline_sim::level::Zone;

/// Publishes the level's zones. Zones with the same name become one zone of several boxes.
pub(crate) fn publish_zones(cues: &mut Cues, zones: &[Zone]) {
    let mut boxes_by_name: HashMap<&str, Vec<Cuboid>> = HashMap::new();
    for zone in zones {
        let cuboid = Cuboid { center: zone.center, size: zone.size, rotation: zone.rotation };
        boxes_by_name.entry(&zone.name).or_default().push(cuboid);
    }
    // Publish in the level's order, because a hash map's order differs between runs.
    for zone in zones {
        if let Some(boxes) = boxes_by_name.remove(zone.name.as_str()) {
            cues.set_zone(&zone.name, boxes);
        }
    }
}
