//! HTML escaping, and the tick marks of axes.

use std::fmt::{self, Display};

/// Prints a value escaped for HTML, inside an element or a quoted attribute.
pub(crate) struct Escaped<T>(pub(crate) T);

impl<T: Display> Display for Escaped<T> {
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

/// Round values from `min` to `max`, about `count` of them, each with its label.
pub(super) fn ticks(min: f64, max: f64, count: f64) -> Vec<(f64, String)> {
    let step = round_step((max - min) / count);
    let decimals = (-step.log10().floor()).clamp(0.0, 6.0) as usize;
    let first = (min / step).ceil();
    let values = (0..3 * count as u32).map(|index| (first + f64::from(index)) * step + 0.0);
    values
        .take_while(|value| *value <= max + step * 1e-6)
        .map(|value| (value, format!("{value:.decimals$}")))
        .collect()
}

/// The first of 1, 2, 5, 10, 20… (or their tenths) that is at least `rough`.
pub(crate) fn round_step(rough: f64) -> f64 {
    let decade = 10_f64.powf(rough.log10().floor());
    [1.0, 2.0, 5.0]
        .into_iter()
        .map(|digit| digit * decade)
        .find(|step| *step >= rough)
        .unwrap_or(10.0 * decade)
}

/// Zero and powers of ten up to 10^`max`, about five of them, each with its label.
pub(super) fn decades(max: f64) -> Vec<(f64, String)> {
    let powers = (1..=max as i32).step_by((max / 5.0).ceil().max(1.0) as usize);
    let label =
        |power| if power < 5 { 10_i32.pow(power as u32).to_string() } else { format!("1e{power}") };
    std::iter::once((0.0, "0".into()))
        .chain(powers.map(|power| (10_f64.powi(power), label(power))))
        .collect()
}
