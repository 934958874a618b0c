//! A line's fields as other engines write them, which is more loosely than we do.

use std::borrow::Cow;
use std::fmt;

use glam::{DQuat, DVec2, DVec3, DVec4};
use serde::de::value::MapAccessDeserializer;
use serde::de::{self, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::{Exemption, Space, TraceLine};
use crate::lens::{fov_deg, slope};
use crate::{Lens, Look, Pose};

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
    aspect: Option<Number>,
    near: Option<Number>,
    shift: Option<Vector<2>>,
    subjects: Option<Vec<Vector<3>>>,
    unshaken: Option<Unshaken>,
    look: Option<Input>,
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
    pub(super) fn fill(self, space: Space, line: &mut TraceLine) -> Result<(), String> {
        let or = |number: Option<Number>, default: f64| number.map_or(default, |number| number.0);
        let is_set = |flag: Option<Flag>| flag.is_some_and(|flag| flag.0);
        let view = or(self.view, 0.0);
        if view.fract() != 0.0 || view < 0.0 {
            return Err(format!("`view` is {view}; number views from 0"));
        }
        line.aspect = or(self.aspect, 16.0 / 9.0);
        line.lens = self.lens(line.aspect, space)?;
        (line.frame, line.view) = (or(self.frame, 0.0) as u64, view as u32);
        (line.t, line.dt, line.fade) = (self.t.0, or(self.dt, 0.0), or(self.fade, 0.0));
        (line.blending, line.cut) = (is_set(self.blending), is_set(self.cut));
        line.camera.clear();
        line.camera.push_str(&self.camera.unwrap_or_default());
        line.pose = pose(self.position, self.rotation);
        line.unshaken = self.unshaken.map(|steady| {
            pose(steady.position.unwrap_or(self.position), steady.rotation.unwrap_or(self.rotation))
        });
        line.subjects.clear();
        line.subjects.extend(self.subjects.iter().flatten().map(|point| DVec3::from(point.0)));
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

        // What is not finite is a finding, and is left to the audit.
        let is_outside = |value: f64, least: f64, most: f64| {
            value.is_finite() && !(least..most).contains(&value)
        };
        if is_outside(vfov_deg, 0.0, 180.0)
            || is_outside(ortho_height, 0.0, f64::MAX)
            || vfov_deg + ortho_height == 0.0
        {
            return Err("the lens shows nothing; `vfov_deg` lies between 0 and 180, or `ortho_height` above 0".into());
        }
        if is_outside(aspect, 0.01, 100.0) {
            return Err(format!(
                "`aspect` is {aspect}; give the picture's width divided by its height"
            ));
        }
        Ok(lens)
    }
}

fn pose(position: Vector<3>, rotation: Vector<4>) -> Pose {
    // Rounding leaves a rotation a little off unit length. One already there is left bit for bit.
    let rotation = DVec4::from(rotation.0);
    let is_unit = (rotation.length_squared() - 1.0).abs() < 1e-12;
    let rotation = if is_unit { rotation } else { rotation.normalize_or(rotation) };
    Pose::new(position.0.into(), DQuat::from_vec4(rotation))
}

/// Keeps a field that is `null` apart from one that is absent.
fn present<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Number>, D::Error> {
    Number::deserialize(deserializer).map(Some)
}

/// Implements `Deserialize` for a type through a visitor with the given methods.
macro_rules! visited {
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

visited!(Number, "a number", {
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
        text.parse().map(Number).map_err(|_| E::invalid_type(de::Unexpected::Str(text), &self))
    }
});

/// `true` or `false`, or 1 or 0 from a writer that has only `printf`.
#[derive(Clone, Copy)]
struct Flag(bool);

visited!(Flag, "true or false", {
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

visited!(Vector<N> where N, format_args!("a list of {N} numbers"), {
    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Vector<N>, A::Error> {
        let (mut values, mut length) = ([0.0; N], 0);
        while let Some(Number(value)) = list.next_element()? {
            values[length % N] = value;
            length += 1;
        }
        if length == N { Ok(Vector(values)) } else { Err(de::Error::invalid_length(length, &self)) }
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Vector<N>, A::Error> {
        const AXES: [&str; 4] = ["x", "y", "z", "w"];
        let mut values = [None; N];
        while let Some(key) = map.next_key::<String>()? {
            match AXES[..N].iter().position(|axis| axis.eq_ignore_ascii_case(&key)) {
                Some(axis) => values[axis] = Some(map.next_value::<Number>()?.0),
                None => drop(map.next_value::<IgnoredAny>()?),
            }
        }
        match values.iter().position(Option::is_none) {
            Some(axis) => Err(de::Error::missing_field(AXES[axis])),
            None => Ok(Vector(values.map(Option::unwrap_or_default))),
        }
    }
});

/// Our own object of `stick`, `mouse` and `zoom`; or anything else that says the player looked
/// about, which is read as mouse movement.
struct Input(Look);

impl Input {
    fn moved(amount: f64) -> Self {
        Self(Look::mouse(DVec2::new(amount, 0.0)))
    }
}

visited!(Input, "look input: an object, a list of numbers, or true or false", {
    fn visit_bool<E>(self, value: bool) -> Result<Input, E> {
        Ok(Input::moved(value.into()))
    }

    fn visit_f64<E>(self, value: f64) -> Result<Input, E> {
        Ok(Input::moved(value))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Input, E> {
        Ok(Input::moved(value as f64))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Input, E> {
        Ok(Input::moved(value as f64))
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
