//! The HTML page.

use sightline_camera::audit::Limits;
use sightline_camera::trace::TraceLine;
use sightline_lab::Report;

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
