//! The HTML page, and the level that a trace is audited against.

use glam::{DVec3, Vec3};
use sightline_camera::audit::{Kind, Limits};
use sightline_camera::trace::TraceLine;
use sightline_camera::{Lens, Pose};
use sightline_lab::{LabLevel, Report};
use sightline_sim::level::{Collider, Level, Shape};
use sightline_sim::scene::Mesh;

use crate::synthetic::*;

fn page(title: &str, lines: &[TraceLine]) -> String {
    let mut report = Report::default();
    for line in lines.iter() {
        report.add(line);
    }
    report.close_audit(title, &audit(lines, None, Limits::default()), None);
    report.to_html()
}

#[test]
fn names_are_escaped() {
    const NAME: &str = "</title></script><img src=x>\"'&";
    let html =
        page(NAME, &sample(&clocks()[0].1, &chase_with(|_, line| line.camera = NAME.into())));
    assert!(!html.contains("<img") && html.matches("</script>").count() == 1);
    assert_eq!(
        html.matches("&lt;/title&gt;&lt;/script&gt;&lt;img src=x&gt;&quot;&#39;&amp;").count(),
        4
    );
}

#[test]
fn a_long_trace_makes_a_small_page_that_keeps_its_one_spike() {
    let times: Vec<f64> = (0..100_000).map(|frame| f64::from(frame) / 240.0).collect();
    let html = page(
        "long",
        &sample(
            &times,
            &chase_with(|t, line| line.lens.vfov_deg += 40.0 * f64::from(t == times[77_777])),
        ),
    );
    assert!(html.len() < 400_000, "{} bytes", html.len());
    let plot = html.split("<figure>").find(|figure| figure.contains("field of view")).unwrap();
    assert!(plot.contains(">100</text>") && plot.contains("class=\"fault\""), "{plot}");
}

#[test]
fn one_frame_or_none_that_is_finite_still_makes_a_page() {
    let mut line = chase(0.0);
    assert!(!page("one", std::slice::from_ref(&line)).contains("NaN"));
    line.pose.position.x = f64::NAN;
    assert!(page("none", &[line]).contains("non_finite × 1"));
}

#[test]
fn an_eye_deep_in_a_mesh_wall_penetrates_it_but_one_in_a_room_does_not() {
    let inside = |size: Vec3| {
        let mesh = Mesh::cuboid(size);
        let vertices = mesh.vertices.iter().map(|vertex| vertex.position).collect();
        let mut level = Level::default();
        level.colliders.push(Collider::new(
            Shape::Triangles { vertices, indices: mesh.indices.as_chunks().0.to_vec() },
            DVec3::ZERO,
        ));
        let line = TraceLine::new(0.0, Pose::default(), Lens::default());
        audit(&[line], Some(LabLevel::new(level).solids()), Limits::default())
            .count(Kind::Penetration)
    };
    assert_eq!((inside(Vec3::new(8.0, 3.0, 1.0)), inside(Vec3::new(8.0, 3.0, 8.0))), (1, 0));
}
