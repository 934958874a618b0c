//! Stands in for a host's physics: answers a `play` program's world queries from the lab's level.
//!
//! A query is a line of `? KIND LAYER RADIUS FROM TO`, in the host's space. Its answer is a command.

use sightline_camera::query::{Layer, WorldQuery};

use crate::commands::{Host, command};

/// In the order of `SightlineLayer`.
const LAYERS: [Layer; 4] = [Layer::Solid, Layer::Sight, Layer::Fadeable, Layer::Aim];

pub(crate) fn answer(query: &str, world: &dyn WorldQuery, host: Host) -> String {
    let (kind, numbers) = query.split_once(' ').unwrap();
    let numbers: Vec<f64> = numbers.split(' ').map(|word| word.parse().unwrap()).collect();
    let (layer, radius) = (LAYERS[numbers[0] as usize], numbers[1] / host.units_per_metre);
    let [from, to] = [&numbers[2..5], &numbers[5..]].map(|point| host.point_to_gltf(point));
    let mut answer = Vec::new();
    let mut add_hit = |distance: f64, normal| {
        answer.push(distance * host.units_per_metre);
        answer.extend(host.direction(normal));
    };
    match kind {
        "sweep" => {
            if let Some(hit) = world.sweep(from, to, radius, layer) {
                add_hit(hit.distance, hit.normal);
            }
        }
        "overlap" => {
            if let Some(overlap) = world.overlap(from, radius, layer) {
                add_hit(overlap.depth, overlap.normal);
            }
        }
        _ => world.fadeables(from, to, radius, &mut |id| answer.push(id.0 as f64)),
    }
    command("answer", "-", "-", &answer)
}
