//! Text on its way into a page.

use std::fmt::{self, Display};

/// Text from a file, which must stay text inside an element or a quoted attribute.
pub(super) struct Text<T>(pub(super) T);

impl<T: Display> Display for Text<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.to_string().chars().try_for_each(|character| match character {
            '&' => f.write_str("&amp;"),
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            '"' => f.write_str("&quot;"),
            '\'' => f.write_str("&#39;"),
            control if control.is_control() => f.write_str(" "),
            other => write!(f, "{other}"),
        })
    }
}

/// Round values from `least` to `most`, about `count` of them, each with its label.
pub(super) fn ticks(least: f64, most: f64, count: f64) -> Vec<(f64, String)> {
    let step = round_step((most - least) / count);
    let decimals = (-step.log10().floor()).clamp(0.0, 6.0) as usize;
    let first = (least / step).ceil();
    let values = (0..3 * count as u32).map(|index| (first + f64::from(index)) * step + 0.0);
    values
        .take_while(|value| *value <= most + step * 1e-6)
        .map(|value| (value, format!("{value:.decimals$}")))
        .collect()
}

/// The first of 1, 2, 5, 10, 20… (or their tenths) that is at least `rough`.
pub(super) fn round_step(rough: f64) -> f64 {
    let decade = 10_f64.powf(rough.log10().floor());
    [1.0, 2.0, 5.0]
        .into_iter()
        .map(|digit| digit * decade)
        .find(|step| *step >= rough)
        .unwrap_or(10.0 * decade)
}

/// Zero and powers of ten up to 10 to the `most`, about five of them, each with its label.
pub(super) fn decades(most: f64) -> Vec<(f64, String)> {
    let powers = (1..=most as i32).step_by((most / 5.0).ceil().max(1.0) as usize);
    let label =
        |power| if power < 5 { 10_i32.pow(power as u32).to_string() } else { format!("1e{power}") };
    std::iter::once((0.0, "0".into()))
        .chain(powers.map(|power| (10_f64.powi(power), label(power))))
        .collect()
}
