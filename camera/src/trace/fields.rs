//! Parses the fields of a trace line, in all the forms that other engines write them.

use std::borrow::Cow;
use std::fmt;

use glam::{DQuat, DVec2, DVec3, DVec4};
use serde::de::value::MapAccessDeserializer;
use serde::de::{self, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::consistency::LineDetails;
use super::{Exemption, Space, TraceLine};
use crate::lens::{fov_deg, slope};
use crate::{Lens, Look, Pose};

const DECIMAL_POINT: &str =
    "write numbers with a decimal point, using the invariant or \"C\" locale";
const NOT_EULER: &str = "this looks like Euler angles, but a rotation is a quaternion: write a list \
                         of 4 numbers (x, y, z, w), such as Unity's `transform.rotation` or \
                         Unreal's `FRotator::Quaternion()`";
/// How far `fade` may be outside 0 to 1, through rounding.
const FADE_TOLERANCE: f64 = 1e-3;
/// How far `vfov_deg` may be from what `hfov_deg` gives, through rounding.
const FOV_TOLERANCE_DEG: f64 = 1.0;
const DEFAULT_ASPECT: f64 = 16.0 / 9.0;
/// Rounding cannot make a unit quaternion this long.
const MAX_ROTATION_LENGTH: f64 = 1.1;

#[derive(Deserialize)]
#[serde(expecting = "an object with `t`, `position`, `rotation` and a lens")]
pub(super) struct Fields<'a> {
    t: Number,
    position: Vector<3>,
    rotation: Vector<4>,
    #[serde(default, deserialize_with = "present")]
    vfov_deg: Option<Number>,
    #[serde(default, deserialize_with = "present")]
    ortho_height: Option<Number>,
    hfov_deg: Option<Number>,
    frame: Option<Number>,
    dt: Option<Number>,
    view: Option<Number>,
    #[serde(borrow)]
    camera: Option<Cow<'a, str>>,
    blending: Option<Flag>,
    cut: Option<Flag>,
    forced_cut: Option<Flag>,
    aspect: Option<Number>,
    near: Option<Number>,
    shift: Option<Vector<2>>,
    subjects: Option<Vec<Vector<3>>>,
    unshaken: Option<Unshaken>,
    up: Option<Vector<3>>,
    look: Option<Input>,
    look_locked: Option<Flag>,
    tracked: Option<serde_json::Value>,
    dragged: Option<Flag>,
    fade: Option<Number>,
    exempt: Option<Vec<Exemption>>,
}

#[derive(Deserialize)]
#[serde(expecting = "an object with `position` and `rotation`")]
struct Unshaken {
    position: Option<Vector<3>>,
    rotation: Option<Vector<4>>,
}

impl Fields<'_> {
    pub(super) fn details(&self) -> LineDetails {
        let length = DVec4::from(self.rotation.0).length();
        let aspect = self.aspect.map_or(DEFAULT_ASPECT, |aspect| aspect.0);
        let conflict = |(vfov, hfov): (Number, Number)| {
            let gap_deg = (fov_deg(slope(hfov.0) / aspect) - vfov.0).abs();
            vfov.0 > 0.0 && hfov.0 > 0.0 && gap_deg > FOV_TOLERANCE_DEG
        };
        LineDetails {
            has_conflicting_fovs: self.vfov_deg.zip(self.hfov_deg).is_some_and(conflict),
            has_blending: self.blending.is_some(),
            has_long_rotation: length.is_finite() && length > MAX_ROTATION_LENGTH,
        }
    }

    /// Checks the ranges, then overwrites `line`, converted from `space`.
    pub(super) fn fill(self, space: Space, line: &mut TraceLine) -> Result<(), String> {
        let or = |number: Option<Number>, default: f64| number.map_or(default, |number| number.0);
        let is_set = |flag: Option<Flag>| flag.is_some_and(|flag| flag.0);
        let view = or(self.view, 0.0);
        if view.fract() != 0.0 || !(0.0..=u32::MAX.into()).contains(&view) {
            return Err(format!("`view` is {view}; number views from 0"));
        }
        let fade = or(self.fade, 0.0);
        if (fade - 0.5).abs() > 0.5 + FADE_TOLERANCE {
            return Err(format!(
                "`fade` is {fade}, outside the range of 0 (clear) to 1 (black); divide a \
                 percentage by 100, or an 8-bit alpha by 255"
            ));
        }
        if self.up.is_some_and(|up| up.0 == [0.0; 3]) {
            return Err("`up` has no length; give a direction, or leave it out".into());
        }
        line.aspect = or(self.aspect, DEFAULT_ASPECT);
        line.lens = self.lens(line.aspect, space)?;
        line.frame = or(self.frame, 0.0) as u64;
        line.view = view as u32;
        line.t = self.t.0;
        line.dt = or(self.dt, 0.0);
        line.fade = fade;
        line.blending = is_set(self.blending);
        line.forced_cut = is_set(self.forced_cut);
        line.cut = is_set(self.cut) || line.forced_cut;
        line.camera.clear();
        line.camera.push_str(&self.camera.unwrap_or_default());
        line.pose = pose(self.position, self.rotation);
        line.unshaken = self.unshaken.map(|steady| {
            pose(steady.position.unwrap_or(self.position), steady.rotation.unwrap_or(self.rotation))
        });
        line.subjects.clear();
        line.subjects.extend(self.subjects.iter().flatten().map(|point| DVec3::from(point.0)));
        line.up = self.up.map(|up| DVec3::from(up.0));
        line.look_locked = is_set(self.look_locked);
        line.look = self.look.map(|input| input.0);
        line.tracked = self.tracked.is_some_and(|value| value != false && value != 0);
        line.dragged = is_set(self.dragged);
        line.exempt = self.exempt.unwrap_or_default();
        space.convert(line);
        Ok(())
    }

    fn lens(&self, aspect: f64, space: Space) -> Result<Lens, String> {
        let from_width = |hfov: Number| fov_deg(slope(hfov.0) / aspect);
        let vfov_deg = self.vfov_deg.map(|vfov| vfov.0).or(self.hfov_deg.map(from_width));
        // Writers that have one record for both kinds of lens leave the unused field `null`.
        let (vfov_deg, ortho_height) = match (vfov_deg, self.ortho_height.map(|height| height.0)) {
            (None, None) => {
                return Err("there is no lens; give `vfov_deg` or `ortho_height`".into());
            }
            (Some(vfov), Some(height)) if vfov.is_nan() && height > 0.0 => (0.0, height),
            (Some(vfov), Some(height)) if height.is_nan() => (vfov, 0.0),
            (vfov, height) => (vfov.unwrap_or(0.0), height.unwrap_or(0.0)),
        };
        let mut lens = Lens::perspective(vfov_deg);
        lens.ortho_height = ortho_height;
        lens.near = self.near.map_or(lens.near * space.units_per_metre(), |near| near.0);
        lens.shift = self.shift.map_or(DVec2::ZERO, |shift| shift.0.into());

        // A value that is not finite is not refused here: the audit reports it as a finding.
        let is_outside =
            |value: f64, min: f64, max: f64| value.is_finite() && !(min..max).contains(&value);
        if is_outside(vfov_deg, 0.0, 180.0)
            || is_outside(ortho_height, 0.0, f64::MAX)
            || vfov_deg + ortho_height == 0.0
        {
            return Err("the lens is out of range; `vfov_deg` must be between 0 and 180, or `ortho_height` above 0".into());
        }
        if is_outside(aspect, 0.01, 100.0) {
            return Err(format!(
                "`aspect` is {aspect}; give the image's width divided by its height"
            ));
        }
        // An orthographic view may start behind its position.
        if ortho_height == 0.0 && is_outside(lens.near, 0.0, f64::MAX) {
            return Err(format!("`near` is {}; give it as a positive distance", lens.near));
        }
        Ok(lens)
    }
}

fn pose(position: Vector<3>, rotation: Vector<4>) -> Pose {
    // Normalize a rotation that was rounded. Leave an exact one unchanged, so that it round-trips.
    let rotation = DVec4::from(rotation.0);
    let is_unit = (rotation.length_squared() - 1.0).abs() < 1e-12;
    let rotation = if is_unit { rotation } else { rotation.normalize_or(rotation) };
    Pose::new(position.0.into(), DQuat::from_vec4(rotation))
}

/// Reads `null` as NaN, where a plain `Option` would treat it as absent.
fn present<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Number>, D::Error> {
    Number::deserialize(deserializer).map(Some)
}

/// Implements `Deserialize` for a type through a visitor with the given methods.
macro_rules! deserialize_with_visitor {
    ($type:ty $(where $n:ident)?, $expecting:expr, { $($methods:tt)* }) => {
        impl<'de $(, const $n: usize)?> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                struct Reader$(<const $n: usize>)?;
                impl<'de $(, const $n: usize)?> Visitor<'de> for Reader$(<$n>)? {
                    type Value = $type;

                    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                        write!(f, "{}", $expecting)
                    }

                    $($methods)*
                }
                deserializer.deserialize_any(Reader$(::<$n>)?)
            }
        }
    };
}

/// A number, or one of the ways of writing that it is not finite: `null`, `"NaN"`, `"Infinity"`.
#[derive(Clone, Copy)]
struct Number(f64);

deserialize_with_visitor!(Number, "a number", {
    fn visit_f64<E>(self, value: f64) -> Result<Number, E> {
        Ok(Number(value))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Number, E> {
        Ok(Number(value as f64))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Number, E> {
        Ok(Number(value as f64))
    }

    fn visit_unit<E>(self) -> Result<Number, E> {
        Ok(Number(f64::NAN))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Number, E> {
        text.parse().map(Number).map_err(|_| match text.replace(',', ".").parse::<f64>() {
            Ok(_) => E::custom(format_args!("{text:?} has a decimal comma; {DECIMAL_POINT}")),
            Err(_) => E::invalid_type(de::Unexpected::Str(text), &self),
        })
    }
});

/// `true` or `false`, or 1 or 0 from a writer that has only `printf`.
#[derive(Clone, Copy)]
struct Flag(bool);

deserialize_with_visitor!(Flag, "true or false", {
    fn visit_bool<E>(self, value: bool) -> Result<Flag, E> {
        Ok(Flag(value))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Flag, E> {
        Ok(Flag(value != 0))
    }
});

/// `[x, y, z]`, or `{"x":…,"y":…,"z":…}` as engines' own serialisers write it.
#[derive(Clone, Copy)]
struct Vector<const N: usize>([f64; N]);

deserialize_with_visitor!(Vector<N> where N, format_args!("a list of {N} numbers"), {
    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Vector<N>, A::Error> {
        let mut values = [0.0; N];
        let mut length = 0;
        while let Some(Number(value)) = list.next_element()? {
            values[length % N] = value;
            length += 1;
        }
        match length {
            _ if length == N => Ok(Vector(values)),
            3 if N == 4 => Err(de::Error::custom(NOT_EULER)),
            _ if length > N && length <= 2 * N => Err(de::Error::custom(format_args!(
                "it has {length} numbers, not {N}; if they have decimal commas, {DECIMAL_POINT}"
            ))),
            _ => Err(de::Error::invalid_length(length, &self)),
        }
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Vector<N>, A::Error> {
        const AXES: [&str; 4] = ["x", "y", "z", "w"];
        let mut values = [None; N];
        while let Some(key) = map.next_key::<String>()? {
            match AXES[..N].iter().position(|axis| axis.eq_ignore_ascii_case(&key)) {
                Some(axis) if values[axis].is_some() => {
                    return Err(de::Error::duplicate_field(AXES[axis]));
                }
                Some(axis) => values[axis] = Some(map.next_value::<Number>()?.0),
                None => drop(map.next_value::<IgnoredAny>()?),
            }
        }
        match values.iter().position(Option::is_none) {
            Some(_) if N == 4 && values[N - 1].is_none() => Err(de::Error::custom(NOT_EULER)),
            Some(axis) => Err(de::Error::missing_field(AXES[axis])),
            None => Ok(Vector(values.map(Option::unwrap_or_default))),
        }
    }
});

/// Look input: an object with `stick`, `mouse` and `zoom`. Any other form that shows that there was
/// input is read as mouse movement.
struct Input(Look);

impl Input {
    fn mouse_x(amount: f64) -> Self {
        Self(Look::mouse(DVec2::new(amount, 0.0)))
    }
}

deserialize_with_visitor!(Input, "look input: an object, a list of numbers, or true or false", {
    fn visit_bool<E>(self, value: bool) -> Result<Input, E> {
        Ok(Input::mouse_x(value.into()))
    }

    fn visit_f64<E>(self, value: f64) -> Result<Input, E> {
        Ok(Input::mouse_x(value))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Input, E> {
        Ok(Input::mouse_x(value as f64))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Input, E> {
        Ok(Input::mouse_x(value as f64))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Input, A::Error> {
        let pair = Vector::<2>::deserialize(de::value::SeqAccessDeserializer::new(list))?;
        Ok(Input(Look::mouse(pair.0.into())))
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Input, A::Error> {
        #[derive(Deserialize)]
        struct Parts {
            stick: Option<Vector<2>>,
            mouse: Option<Vector<2>>,
            zoom: Option<Number>,
            #[serde(alias = "dx", alias = "yaw")]
            x: Option<Number>,
            #[serde(alias = "dy", alias = "pitch")]
            y: Option<Number>,
        }
        let parts = Parts::deserialize(MapAccessDeserializer::new(map))?;
        let [x, y, zoom] =
            [parts.x, parts.y, parts.zoom].map(|part| part.map_or(0.0, |number| number.0));
        let mut look = Look::mouse(parts.mouse.map_or([x, y], |mouse| mouse.0).into());
        look.stick = parts.stick.map_or(DVec2::ZERO, |stick| stick.0.into());
        look.zoom = zoom;
        Ok(Input(look))
    }
});
