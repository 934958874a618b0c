//! Connects driven values to the fields of a stage, a lens or a look.
//!
//! A key's name is resolved once, to its index in [`numbers!`](super::check::numbers). Before each
//! step, the values are written into those fields, so the stage reads plain numbers and needs no
//! code of its own for this.

use glam::FloatExt;

use super::check::{Number, Settings, check_ranges};
use super::driven::{Driver, PitchSource};
use super::{Context, Driven, Invalid, Shot, Stage};

impl Settings for dyn Stage {
    #[inline]
    fn number(&mut self, index: usize) -> Option<Number<'_>> {
        Stage::number(self, index)
    }

    fn check(&self) -> Result<(), Invalid> {
        Stage::check(self)
    }
}

/// The driven values of one table of settings, with their running state.
#[derive(Clone, Debug, Default)]
pub(crate) struct Drives(Vec<DrivenKey>);

/// A key that holds one number or several, of which at least one is driven.
#[derive(Clone, Debug)]
struct DrivenKey {
    name: &'static str,
    index: usize,
    range: [f64; 2],
    /// All its numbers. The fixed ones are written again too, since a pair may have been reordered.
    values: Vec<f64>,
    parts: Vec<Part>,
}

#[derive(Clone, Debug)]
struct Part {
    /// Which of the key's numbers it sets. `None` is all of them.
    place: Option<usize>,
    driven: Driven,
    driver: Driver,
}

/// Building.
impl Drives {
    /// Drives the number at `place` in the key `name`, or all its numbers.
    ///
    /// The error is what is wrong, in words that follow the key's name.
    pub(crate) fn add(
        &mut self,
        settings: &mut (impl Settings + ?Sized),
        name: &str,
        place: Option<usize>,
        driven: Driven,
    ) -> Result<(), String> {
        let known = self.0.iter().position(|key| key.name == name);
        if known.is_none() {
            self.0.push(DrivenKey::find(settings, name)?);
        }
        let last = self.0.len() - 1;
        let key = &mut self.0[known.unwrap_or(last)];
        if place.unwrap_or(0) >= key.values.len() {
            return Err(format!(
                "has {} numbers, so it has no such one to drive",
                key.values.len()
            ));
        }
        let [low, high] = key.range;
        if let Some([input, value]) = driven.points().iter().find(|it| it[1] < low || it[1] > high)
        {
            return Err(format!(
                "is {value} at the curve's input {input}, and must be from {low} to {high}"
            ));
        }
        key.parts.push(Part { place, driven, driver: Driver::default() });
        Ok(())
    }

    /// Checks the settings' ranges, and the rules between their keys. A rule that involves a driven
    /// value must hold for an input of 0, or else somewhere between its lowest and highest values.
    pub(crate) fn check(&mut self, settings: &mut (impl Settings + ?Sized)) -> Result<(), Invalid> {
        const SAMPLES: u32 = 8;
        let mut check_at = |fraction: Option<f64>| {
            for key in &mut self.0 {
                let [low, high] = key.range;
                key.set(settings, |Part { driven, .. }| {
                    let values = driven.points().iter().map(|[_, value]| *value);
                    let least = values.clone().reduce(f64::min).unwrap_or(low);
                    let most = values.reduce(f64::max).unwrap_or(high);
                    fraction.map_or(driven.at(0.0), |it| least.lerp(most, it)).max(low).min(high)
                });
            }
            check_ranges(settings).and_then(|()| settings.check())
        };
        check_at(None).or_else(|error| {
            let mut fractions = (0..=SAMPLES).map(|n| f64::from(n) / f64::from(SAMPLES));
            if fractions.any(|it| check_at(Some(it)).is_ok()) { Ok(()) } else { Err(error) }
        })
    }

    /// Each driven value, with the name of its key.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (&'static str, &Driven)> {
        self.0.iter().flat_map(|key| key.parts.iter().map(|part| (key.name, &part.driven)))
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn is_driven(&self, name: &str) -> bool {
        self.0.iter().any(|key| key.name == name)
    }
}

/// Running.
impl Drives {
    /// Steps each value, and writes it into `settings`.
    #[inline]
    pub(crate) fn apply(
        &mut self,
        settings: &mut (impl Settings + ?Sized),
        pitch: PitchSource,
        shot: &Shot,
        cx: &Context<'_>,
    ) {
        for key in &mut self.0 {
            let range = key.range;
            key.set(settings, |part| part.driver.step(&part.driven, range, pitch, shot, cx));
        }
    }

    /// Makes each value start again, with no lag.
    pub(crate) fn reset(&mut self) {
        for part in self.0.iter_mut().flat_map(|key| &mut key.parts) {
            part.driver = Driver::default();
        }
    }

    /// Takes the lag and the last value of each number that `old` drove too.
    pub(crate) fn inherit_state(&mut self, old: &Self, settings: &mut (impl Settings + ?Sized)) {
        for key in &mut self.0 {
            let Some(old) = old.0.iter().find(|old| old.name == key.name) else { continue };
            let own_values = key.values.clone();
            key.set(settings, |part| {
                let place = part.place.unwrap_or(0);
                let Some(old_part) = old.parts.iter().find(|old| old.place == part.place) else {
                    return own_values[place];
                };
                part.driver = old_part.driver;
                old.values[place]
            });
        }
    }
}

impl DrivenKey {
    fn find(settings: &mut (impl Settings + ?Sized), name: &str) -> Result<Self, String> {
        let mut others = Vec::new();
        while let Some(Number { key, range, value, .. }) = settings.number(others.len()) {
            if key == name {
                let mut values = Vec::new();
                value.for_each_mut(&mut |number| values.push(*number));
                let range = [*range.start(), *range.end()];
                return Ok(Self {
                    name: key,
                    index: others.len(),
                    range,
                    values,
                    parts: Vec::new(),
                });
            }
            others.push(format!("`{key}`"));
        }
        Err(match others.as_slice() {
            [] => "cannot be driven: the stage must list it in `numbers!`".to_owned(),
            _ => format!("cannot be driven; the keys that can are {}", others.join(", ")),
        })
    }

    /// Gives each part its value, and writes the key.
    #[inline]
    fn set(
        &mut self,
        settings: &mut (impl Settings + ?Sized),
        mut value_of: impl FnMut(&mut Part) -> f64,
    ) {
        for part in &mut self.parts {
            let value = value_of(part);
            match part.place {
                Some(place) => self.values[place] = value,
                None => self.values.fill(value),
            }
        }
        if let Some(field) = settings.number(self.index) {
            let mut values = self.values.iter();
            field.value.for_each_mut(&mut |number| *number = *values.next().unwrap_or(number));
        }
    }
}
